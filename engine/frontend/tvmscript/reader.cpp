#include "frontend/tvmscript/reader.h"

#include <algorithm>

#include "builder/module_frame.h"
#include "frontend/python/lexer.h"
#include "frontend/python/parser.h"
#include "frontend/tvmscript/graph_reader.h"
#include "frontend/tvmscript/kernel_reader.h"
#include "frontend/tvmscript/spelling.h"

namespace loopscope::inline frontend {
namespace tvmscript {
namespace {

// Finds the modules and functions in a Python file, and the imports and constants around them.
class FileReader {
 public:
  FileReader(Dialect dialect, const Bindings& bindings)
      : evaluator_(dialect), bindings_(bindings) {}

  // `certain` says that the statements would run exactly once, so their assignments hold.
  void ReadSuite(const python::Suite& suite, bool certain) {
    for (const python::Statement& statement : suite) {
      const Located here(statement);
      if (ReadFunction(statement)) {
        evaluator_.Define(statement.name, Global{statement.name});
      } else if (statement.kind == Kind::kClass && Decorator(statement, "I.ir_module") != nullptr) {
        ReadModule(statement);
      } else {
        ReadPython(statement, certain);
      }
    }
  }

 private:
  using Kind = python::Statement::Kind;

  void ReadPython(const python::Statement& statement, bool certain) {
    for (const python::Import& import : statement.imports)
      evaluator_.Define(import.name, Symbol{ImportedName(import.path)});
    if (statement.kind == Kind::kDef || statement.kind == Kind::kClass) {
      evaluator_.Define(statement.name, NeedsPython{});
      const Evaluator::Scope scope(evaluator_);
      for (const python::Parameter& parameter : statement.parameters)
        evaluator_.Define(parameter.name, NeedsPython{});
      return ReadSuite(statement.body, true);
    }
    ForgetChangedLists(statement.target, true);
    ForgetChangedLists(statement.value, false);
    const std::vector<std::string> names = TargetNames(statement.target);
    const List values =
        certain && statement.kind == Kind::kAssign ? ConstantValues(statement) : List();
    for (size_t i = 0; i < names.size(); ++i) {
      evaluator_.Define(names[i], values.size() == names.size() ? values[i] : NeedsPython{});
    }
    ReadSuite(statement.body, false);
    ReadSuite(statement.else_body, false);
  }

  // After `sizes[0] = 1` or `sizes.reverse()`, only Python knows what the list holds.
  void ForgetChangedLists(const python::Expr& expr, bool is_target) {
    for (const python::Expr& child : expr.children) ForgetChangedLists(child, is_target);
    const bool may_change = expr.kind == python::Expr::Kind::kAttribute ||
                            (is_target && expr.kind == python::Expr::Kind::kSubscript);
    const Value* object = may_change ? evaluator_.Find(expr.children[0].text) : nullptr;
    if (object != nullptr && (object->If<List>() != nullptr || object->If<Dict>() != nullptr))
      evaluator_.Define(expr.children[0].text, NeedsPython{});
  }

  // The values of an assignment's names, or none if working them out would take Python.
  List ConstantValues(const python::Statement& assignment) {
    try {
      const Value value = evaluator_.Evaluate(assignment.value, Evaluator::Fallback::kFail);
      return assignment.target.kind == python::Expr::Kind::kTuple ? value.ToList() : List{value};
    } catch (const Error&) {
      return {};
    }
  }

  static std::string ImportedName(const std::string& path) {
    const size_t dot = path.rfind('.');
    return CanonicalName(
        dot == std::string::npos ? path : ImportedName(path.substr(0, dot)) + path.substr(dot));
  }

  const python::Expr* Decorator(const python::Statement& statement, std::string_view name) const {
    const auto found = std::ranges::find_if(
        statement.decorators,
        [&](const python::Expr& decorator) { return evaluator_.SymbolOf(decorator) == name; });
    return found == statement.decorators.end() ? nullptr : &*found;
  }

  static bool HasOption(const python::Expr& decorator, std::string_view keyword,
                        std::string_view value) {
    return std::ranges::any_of(decorator.children, [&](const python::Expr& option) {
      return option.kind == python::Expr::Kind::kKeyword && option.text == keyword &&
             option.children[0].source == value;
    });
  }

  bool ReadFunction(const python::Statement& statement) {
    if (statement.kind != Kind::kDef) return false;
    if (const python::Expr* kernel = Decorator(statement, "T.prim_func")) {
      ReadKernel(statement, HasOption(*kernel, "private", "True"), evaluator_);
      return true;
    }
    const python::Expr* graph = Decorator(statement, "R.function");
    if (graph != nullptr)
      ReadGraph(statement, HasOption(*graph, "private", "True"),
                !HasOption(*graph, "pure", "False"), bindings_, evaluator_);
    return graph != nullptr;
  }

  void ReadModule(const python::Statement& statement) {
    evaluator_.Define(statement.name, Global{});
    const Evaluator::Scope scope(evaluator_);
    for (const python::Statement& member : statement.body) {
      // Old scripts call a function of their module by its bare name.
      if (member.kind == Kind::kDef && evaluator_.Find(member.name) == nullptr)
        evaluator_.Define(member.name, Global{member.name});
    }
    const With<IRModuleFrameNode> module(make_object<IRModuleFrameNode>(statement.name));
    for (const python::Statement& member : statement.body) {
      const Located here(member);
      if (ReadFunction(member) || IsInert(member)) continue;
      module->verbatim.push_back(std::string(member.source));
      if (member.kind == Kind::kAssign) ReadPython(member, true);
      RecordUnknownLoops(member, evaluator_);
    }
  }

  Evaluator evaluator_;
  const Bindings& bindings_;
};

}  // namespace
}  // namespace tvmscript

Program ReadTVMScript(std::string_view bytes, const std::string& path, const Bindings& bindings) {
  return NamingFile(path, [&] {
    Program program{.path = path, .source = python::NormaliseSource(bytes)};
    const python::Suite statements = python::ParseFile(program.source);
    program.dialect = tvmscript::InferDialect(program.source);
    const IRBuilder builder;
    tvmscript::FileReader(program.dialect, bindings).ReadSuite(statements, true);
    if (builder.results().empty()) {
      throw InputError(
          "the file has no TVMScript in it: no @T.prim_func, @R.function or @I.ir_module");
    }
    program.roots = builder.results();
    program.tree = builder.tree();
    return program;
  });
}

std::string WithoutWeights(std::string_view source) {
  constexpr size_t kLongest = 4096;  // Bytes.
  constexpr size_t kKept = 64;
  std::string shown;
  const char* copied = source.data();
  const auto cut = [&](const char* begin, const char* end) {
    shown.append(copied, begin).append("...").append(std::count(begin, end, '\n'), '\n');
    copied = end;
  };
  const std::vector<python::Token> tokens = python::Tokenize(source);
  for (size_t first = 0; first < tokens.size(); ++first) {
    const std::string_view text = tokens[first].text;
    if (tokens[first].kind == python::Token::Kind::kString && text.size() > kLongest) {
      cut(text.data(), text.data() + text.size());
    }
    if (tokens[first].kind != python::Token::Kind::kNumber) continue;
    size_t last = first;
    for (size_t i = first;
         tokens[i].kind == python::Token::Kind::kNumber ||
         (tokens[i].text.size() == 1 && tokens[i].text.find_first_of(",-[]") == 0);
         ++i) {
      if (tokens[i].kind == python::Token::Kind::kNumber) last = i;
    }
    const std::string_view end = tokens[last].text;
    if (last > first + kKept && static_cast<size_t>(end.data() - text.data()) > kLongest) {
      cut(tokens[first + kKept].text.data(), end.data() + end.size());
    }
    first = last;
  }
  return shown.append(copied, source.data() + source.size());
}

}  // namespace loopscope::inline frontend
