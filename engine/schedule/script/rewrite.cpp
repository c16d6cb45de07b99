#include "schedule/script/rewrite.h"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "frontend/tvmscript/reader.h"
#include "ir/make_expr.h"
#include "ir/printer/expr_printer.h"
#include "ir/printer/kernel_printer.h"
#include "ir/visit.h"
#include "passes/blockers.h"
#include "passes/lower.h"
#include "passes/races.h"
#include "schedule/script/spellings.h"
#include "support/text.h"

namespace loopscope::schedule {
namespace {

// A statement at the top of a function: a nest, or a declaration without what follows it.
struct TopItem {
  const Object* identity = nullptr;
  Stmt stmt;
  int line = 0;
};

void ListTopItems(const Stmt& stmt, std::vector<TopItem>& items) {
  const int line = stmt->origin.position.line;
  const auto* scope = stmt.As<ScopeNode>();
  const auto* root = stmt.As<BlockNode>();
  if (const auto* sequence = stmt.As<SeqStmtNode>()) {
    for (const Stmt& part : sequence->stmts) ListTopItems(part, items);
  } else if (root != nullptr && root->axes.empty() && root->name == "root") {
    for (const Buffer& one : root->alloc_buffers)
      items.push_back({one.get(), nullptr, one->position.line});
    ListTopItems(root->body, items);
  } else if (const auto* declaration = stmt.As<DeclBufferNode>()) {
    auto alone = make_object<DeclBufferNode>(*declaration);
    alone->body = Sequence({});
    items.push_back({declaration->buffer.get(), alone, line});
    ListTopItems(scope->body, items);
  } else if (scope != nullptr && root == nullptr && stmt.As<ForNode>() == nullptr &&
             stmt.As<WhileNode>() == nullptr) {
    ListTopItems(scope->body, items);  // No step adds or removes such a scope here.
  } else {
    items.push_back({stmt.get(), stmt, line});
  }
}

// How much of the user's text is kept. Each is tried only if the one before does not read back.
enum class Keeping : uint8_t { kStatements, kNests, kOtherFunctions };

class ScriptEditor {
 public:
  ScriptEditor(const ScriptText& text, Dialect dialect, const Schedule& schedule, PrimFunc result)
      : text_(text),
        dialect_(dialect),
        original_(schedule.original()),
        result_(std::move(result)),
        function_(*text.StatementAt(original_->origin.position.line)),
        spellings_(text, schedule) {}

  // Empty if the text has a form that it cannot edit.
  std::string Edit(Keeping keeping) && {
    if (keeping == Keeping::kOtherFunctions) {
      ReplaceFunction();
    } else if (!ReplaceNests(keeping == Keeping::kStatements) || !ReplaceAttributes()) {
      return "";
    }
    PlaceComments();
    std::string edited;
    for (int line = 1; line <= text_.line_count(); ++line) {
      for (const Row& row : inserted_[line]) edited += row.text + '\n';
      if (!deleted_.contains(line)) edited.append(text_.Line(line)) += '\n';
    }
    return edited;
  }

 private:
  struct Row {
    std::string text;
    int from = 0;  // The line that it stands for.
  };

  ScriptWriter NewWriter() const {
    ScriptWriter writer;
    const std::string_view body = text_.Indentation(function_.body.front().position.line);
    const size_t outer = text_.Indentation(function_.position.line).size();
    if (body.size() > outer) writer.SetIndent(std::string(body.substr(outer)));
    return writer;
  }

  void Insert(int before, ScriptWriter writer) {
    const Listing listing = std::move(writer).Take();
    std::string_view rest = listing.text;
    for (const int from : listing.lines) {
      const std::string_view row = rest.substr(0, rest.find('\n'));
      inserted_[before].push_back(
          {row.empty() ? "" : fmt::format("{}{}", text_.Indentation(before), row), from});
      rest.remove_prefix(row.size() + 1);
    }
  }

  void Delete(int first, int last) {
    for (int line = first; line <= last; ++line) deleted_.insert(line);
  }

  void ReplaceFunction() {
    const int first = function_.decorators.front().position.line;
    ScriptWriter writer = NewWriter();
    PrintKernel(*result_, dialect_, writer);
    Insert(first, std::move(writer));
    Delete(first, function_.end_line);
  }

  bool ReplaceAttributes() {
    ExprPrinter printer(dialect_, ExprPrinter::Style::kExact);
    std::string attributes = printer.FunctionAttrs(*result_);
    if (attributes == printer.FunctionAttrs(*original_)) return true;
    RE2::GlobalReplace(&attributes, R"(: T\.bool\((True|False)\))", R"(: \1)");
    const auto is_attributes = [](const python::Statement& one) {
      return one.head.substr(0, one.head.find('(')).ends_with("func_attr");
    };
    const auto is_code = [](const python::Statement& one) {
      return one.value.kind != python::Expr::Kind::kString;
    };
    auto place = std::ranges::find_if(function_.body, is_attributes);
    if (place != function_.body.end()) Delete(place->position.line, place->end_line);
    if (place == function_.body.end()) place = std::ranges::find_if(function_.body, is_code);
    if (place == function_.body.end()) return false;
    const int line = place->position.line;
    std::vector<Row>& rows = inserted_[line];
    rows.insert(rows.begin(),
                {fmt::format("{}T.func_attr({})", text_.Indentation(line), attributes),
                 is_attributes(*place) ? line : 0});
    return true;
  }

  // The user's own lines for a statement that no step has changed.
  std::vector<std::string> OwnLines(const Stmt& stmt) {
    const int first = stmt->origin.position.line;
    const python::Statement* syntax = text_.StatementAt(first);
    if (syntax == nullptr || unchanged_[first] != stmt.get()) return {};
    std::vector<std::string> lines;
    for (int line = first; line <= syntax->end_line; ++line) {
      const size_t cut = std::min(text_.Indentation(first).size(), text_.Indentation(line).size());
      lines.emplace_back(text_.Line(line).substr(cut));
      copied_.insert(line);
    }
    return lines;
  }

  FragmentStyle Style(bool copies_statements) {
    WalkNodes<StmtNode>(original_->body, [&](const StmtNode& stmt) {
      // A declaration's statement holds all that follows it, which its line does not.
      const bool is_whole = stmt.IsInstance<ForNode>() || stmt.IsInstance<BlockNode>() ||
                            stmt.IsInstance<BufferStoreNode>() || stmt.IsInstance<IfThenElseNode>();
      if (copies_statements && !stmt.IsInstance<SeqStmtNode>())
        unchanged_.try_emplace(stmt.origin.position.line, is_whole ? &stmt : nullptr);
    });
    return {spellings_.numbers(), [this](const Stmt& stmt) { return OwnLines(stmt); },
            function_.source.find(".reads(") != std::string_view::npos};
  }

  bool ReplaceNests(bool copies_statements) {
    std::vector<TopItem> before;
    std::vector<TopItem> after;
    ListTopItems(original_->body, before);
    ListTopItems(result_->body, after);
    const auto is_in = [](const std::vector<TopItem>& items, const TopItem& item) {
      return std::ranges::count(items, item.identity, &TopItem::identity) > 0;
    };
    std::vector<const python::Statement*> changed;
    std::vector<const python::Statement*> nests;
    for (const TopItem& item : before) {
      if (is_in(after, item)) continue;
      const python::Statement* syntax = text_.StatementAt(item.line);
      if (syntax == nullptr) return false;
      Delete(item.line, syntax->end_line);
      changed.push_back(syntax);
      if (item.identity == item.stmt.get()) nests.push_back(syntax);
    }
    const FragmentStyle style = Style(copies_statements);
    std::set<std::string> assumptions = spellings_.Assumptions(changed);
    // Each new statement takes the place of the nest that it came from, but keeps its order.
    int least = 0;
    for (const TopItem& item : after) {
      if (is_in(before, item)) {
        if (item.stmt) least = item.line;
        continue;
      }
      const auto home = std::ranges::find_if(nests, [&](const python::Statement* nest) {
        return nest->position.line >= least && nest->end_line >= item.line;
      });
      if (home == nests.end() || !item.stmt) return false;
      least = (*home)->position.line;
      ScriptWriter writer = NewWriter();
      WriteAssumptions(std::exchange(assumptions, {}), writer);
      PrintFragment(item.stmt, dialect_, style, writer);
      Insert(least, std::move(writer));
    }
    return true;
  }

  // Without this, another value of a constant would give wrong results in silence.
  void WriteAssumptions(std::set<std::string> conditions, ScriptWriter& writer) const {
    std::erase_if(conditions, [&](const std::string& condition) {
      return std::ranges::any_of(function_.body, [&](const python::Statement& one) {
        const std::string known = fmt::format(" {} ", one.value.source);
        return one.kind == python::Statement::Kind::kAssert &&
               known.find(" " + condition + " ") != std::string::npos;
      });
    });
    if (conditions.empty()) return;
    writer.Line(fmt::format("assert {0}, \"the loops below were scheduled for {0}\"",
                            fmt::join(conditions, " and ")));
  }

  // A comment goes to the first new row of its statement, or else of the next that still exists.
  void PlaceComments() {
    for (const auto& [line, comment] : text_.comments()) {
      if (!deleted_.contains(line) || copied_.contains(line)) continue;
      std::vector<Row>* home = nullptr;
      size_t place = 0;
      for (auto& [before, rows] : inserted_) {
        for (size_t i = 0; i < rows.size(); ++i) {
          if (rows[i].from < line || (home != nullptr && rows[i].from >= (*home)[place].from))
            continue;
          home = &rows;
          place = i;
        }
      }
      if (home == nullptr) {
        inserted_[line].push_back({fmt::format("{}{}", text_.Indentation(line), comment.text)});
      } else if (Row& row = (*home)[place]; comment.follows_code && row.from == line) {
        row.text += "  " + comment.text;
      } else {
        const std::string indentation = row.text.substr(0, row.text.find_first_not_of(" \t"));
        home->insert(home->begin() + static_cast<ptrdiff_t>(place), {indentation + comment.text});
      }
    }
  }

  const ScriptText& text_;
  Dialect dialect_;
  PrimFunc original_;
  PrimFunc result_;
  const python::Statement& function_;
  Spellings spellings_;
  std::map<int, const StmtNode*> unchanged_;  // By line.
  std::map<int, std::vector<Row>> inserted_;  // By the line that they come before.
  std::set<int> deleted_;
  std::set<int> copied_;
};

class TrueAssertionRemover : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto* check = stmt.As<AssertStmtNode>();
    if (check != nullptr && IsConstant(check->condition, 1)) return RewriteStmt(check->body);
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    const auto* sequence = rewritten.As<SeqStmtNode>();
    return sequence != nullptr ? Sequence(sequence->stmts) : rewritten;
  }
};

// Equal for two kernels that do the same, whatever regions their blocks declare.
std::string NormalForm(const PrimFunc& kernel) {
  return PrintScript({TrueAssertionRemover().RewriteFunction(LowerBlocks(kernel))},
                     Dialect::kClassic);
}

// The kernel as the edited text gives it. Null if that is no script.
PrimFunc ReadBack(const std::string& edited, const Program& program, const Entry& entry) try {
  return Downcast<PrimFunc>(ReadTVMScript(edited, program.path).FindEntry(entry.name).function);
} catch (const Error&) {
  return nullptr;
}

std::string WithLineEndsOf(std::string_view bytes, const std::string& edited) {
  std::string text(bytes.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  const bool has_returns = bytes.find("\r\n") != std::string_view::npos;
  for (const char c : edited) text += c == '\n' && has_returns ? "\r\n" : std::string(1, c);
  return text;
}

}  // namespace

Entry FindKernel(const Program& program, const std::string& name) {
  if (program.is_model)
    throw InputError(
        "a model has no text to change; save one of its kernels with loopscope "
        "extract, and work on that");
  Entry entry = program.FindEntry(name);
  if (entry.function.As<PrimFuncNode>() == nullptr) {
    std::vector<std::string> kernels;
    for (const Entry& other : program.Entries()) {
      if (other.function.As<PrimFuncNode>() != nullptr) kernels.push_back(other.name);
    }
    throw InputError("{} is a graph function, which has no loops; {}{}", entry.name,
                     kernels.empty() ? "save one of its kernels with loopscope extract"
                                     : "choose a kernel with --function: ",
                     fmt::join(kernels, ", "));
  }
  if (const std::vector<Blocker> blockers = FindBlockers(entry.module, entry.function);
      !blockers.empty())
    throw InputError(blockers[0].position, "{} cannot be scheduled: {}", entry.name,
                     blockers[0].message);
  return entry;
}

RewrittenScript RewriteScript(const Program& program, std::string_view bytes, const Entry& entry,
                              const Schedule& schedule) {
  if (schedule.steps().empty()) return {std::string(bytes), schedule.original()};
  const ScriptText text(program.source);
  const PrimFunc result = schedule.Finish();
  const std::string wanted = NormalForm(result);
  if (text.StatementAt(result->origin.position.line) == nullptr)
    throw InputError("the text of {} was not found", entry.name);
  for (const Keeping keeping : {Keeping::kStatements, Keeping::kNests, Keeping::kOtherFunctions}) {
    const std::string edited = ScriptEditor(text, program.dialect, schedule, result).Edit(keeping);
    const PrimFunc reread = ReadBack(edited, program, entry);
    if (!reread || NormalForm(reread) != wanted) continue;
    if (const std::vector<Race> races = FindRaces(reread, {});
        !races.empty() && FindRaces(schedule.original(), {}).empty())
      throw InputError("after these steps, {}", races[0].message);
    return {WithLineEndsOf(bytes, edited), reread};
  }
  throw InputError(
      "the new loops of {} cannot be written into this file; if it imports TVMScript "
      "under another name than T, change that first",
      entry.name);
}

}  // namespace loopscope::schedule
