#include "schedule/draft.h"

#include <fmt/ranges.h>

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/kernel_traits.h"

namespace loopscope::schedule {
namespace {

class StatementReplacer : public Rewriter {
 public:
  StatementReplacer(Stmt old, Stmt replacement)
      : old_(std::move(old)), replacement_(std::move(replacement)) {}

  PrimExpr RewriteExpr(const PrimExpr& expr) override { return expr; }
  Stmt RewriteStmt(const Stmt& stmt) override {
    if (stmt == old_) return replacement_;
    const Stmt rewritten = Rewriter::RewriteStmt(stmt);
    const auto* sequence = rewritten.As<SeqStmtNode>();
    return sequence != nullptr && rewritten != stmt ? Sequence(sequence->stmts) : rewritten;
  }

 private:
  Stmt old_;
  Stmt replacement_;
};

// Each loop's name with its number among its namesakes.
std::map<const VarNode*, std::string> NumberedNames(const std::vector<LoopSite>& loops) {
  std::map<std::string, int> counts;
  std::map<const VarNode*, std::string> names;
  for (const LoopSite& site : loops) {
    const Var& var = site.loop->loop_var;
    names[var.get()] = fmt::format("{}#{}", var->name, ++counts[var->name]);
  }
  return names;
}

}  // namespace

arith::Context LoopSite::Inside() const {
  arith::Context inside = around;
  inside.path.emplace_back(loop);
  return inside;
}

std::vector<LoopSite> Draft::Loops() const {
  std::vector<LoopSite> loops;
  arith::WalkLoops(kernel->body, [&](const ForNode& loop, const arith::Context& around) {
    loops.push_back({Ref<ForNode>(&loop), around});
  });
  return loops;
}

LoopSite Draft::Find(const Var& var) const {
  for (LoopSite& site : Loops()) {
    if (site.loop->loop_var == var) return std::move(site);
  }
  throw InputError("the loop {} is gone", var->name);
}

std::vector<Var> Draft::Resolve(std::span<const std::string> names) const {
  const std::vector<LoopSite> loops = Loops();
  const std::map<const VarNode*, std::string> numbered = NumberedNames(loops);
  const auto is_called = [&](const Var& var, const std::string& name) {
    return var->name == name || numbered.at(var.get()) == name;
  };
  std::vector<std::string> choices;
  choices.reserve(loops.size());
  for (const LoopSite& site : loops) choices.push_back(site.loop->loop_var->name);
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) throw InputError("{} is named twice", name);
    if (std::ranges::any_of(loops, [&](auto& one) { return is_called(one.loop->loop_var, name); }))
      continue;
    if (loops.empty()) throw InputError("{} has no loops", kernel->name);
    throw InputError("there is no loop {}; the loops are {}", name, fmt::join(choices, ", "));
  }
  std::vector<std::vector<Var>> matches;
  for (const LoopSite& site : loops) {
    std::vector<Var> match(names.size());
    for (const Stmt& stmt : site.Inside().path) {
      const auto* loop = stmt.As<ForNode>();
      for (size_t i = 0; loop != nullptr && i < names.size(); ++i) {
        if (is_called(loop->loop_var, names[i])) match[i] = loop->loop_var;
      }
    }
    if (std::ranges::count(match, Var()) == 0 &&
        std::ranges::count(match, site.loop->loop_var) == 1)
      matches.push_back(match);
  }
  if (matches.size() == 1) return matches[0];
  if (matches.empty()) throw InputError("{} are not inside each other", fmt::join(names, ", "));
  choices.clear();
  for (const std::vector<Var>& match : matches) {
    std::string& choice = choices.emplace_back();
    for (const Var& var : match) choice += NameOf(var) + " ";
    choice += fmt::format("(line {})", Find(match.back()).loop->origin.position.line);
  }
  throw InputError("several loops have that name; write {}", fmt::join(choices, " or "));
}

std::string Draft::NameOf(const Var& var) const {
  const std::vector<LoopSite> loops = Loops();
  const auto is_namesake = [&](const LoopSite& one) {
    return one.loop->loop_var->name == var->name;
  };
  const std::map<const VarNode*, std::string> numbered = NumberedNames(loops);
  return std::ranges::count_if(loops, is_namesake) > 1 && numbered.contains(var.get())
             ? numbered.at(var.get())
             : var->name;
}

Buffer Draft::ResolveBuffer(const std::string& name, const Stmt& within) const {
  std::set<std::string> choices;
  for (const arith::Access& access : arith::ListAccesses(within)) {
    if (access.buffer->name == name) return access.buffer;
    choices.insert(access.buffer->name);
  }
  Buffer written;
  WalkNodes<BlockNode>(within, [&](const BlockNode& block) {
    if (block.name == name && block.writes.size() == 1) written = block.writes[0]->buffer;
  });
  if (written) return written;
  throw InputError("no buffer {} is used there; the buffers are {}", name,
                   fmt::join(choices, ", "));
}

void Draft::Replace(const Stmt& old, const Stmt& replacement) {
  kernel = StatementReplacer(old, replacement).RewriteFunction(kernel);
}

std::string Draft::FreshName(const std::string& stem) const {
  std::set<std::string> taken;
  for (const Param& param : kernel->params) taken.insert(param->name());
  for (const Var& size : FreeVars(kernel)) taken.insert(size->name);
  for (const auto& [follower, leader] : followers) taken.insert(follower->name);
  WalkNodes<StmtNode>(kernel->body, [&](const StmtNode& stmt) {
    for (const Var& var : BoundVars(Stmt(&stmt))) taken.insert(var->name);
    for (const Buffer& buffer : DeclaredBuffers(Stmt(&stmt))) taken.insert(buffer->name);
  });
  std::string name = stem;
  for (int number = 2; taken.contains(name); ++number) name = fmt::format("{}{}", stem, number);
  return name;
}

Var Draft::Follower(const Var& leader, std::string_view suffix) {
  const auto known = std::ranges::find(followers, leader, &std::pair<Var, Var>::first);
  const Var first = known != followers.end() ? known->second : leader;
  const Var follower = MakeVar(FreshName(fmt::format("{}_{}", first->name, suffix)), leader->dtype);
  followers.emplace_back(follower, first);
  return follower;
}

void Draft::NoteReordering(const Stmt& stmt) {
  std::set<const VarNode*> touched;
  bool writes = false;
  for (const arith::Access& access : arith::ListAccesses(stmt)) {
    const auto is_it = [&](const Param& one) {
      return one->buffer && one->buffer->data == access.buffer->data;
    };
    if (std::ranges::none_of(kernel->params, is_it)) continue;
    touched.insert(access.buffer->data.get());
    writes = writes || access.writes;
  }
  if (writes && touched.size() > 1 && ParametersMayOverlap(kernel))
    caveats.insert(Caveat::kNoAlias);
}

arith::Bounds BoundsAt(const arith::Context& context) {
  arith::Bounds bounds;
  for (const Stmt& stmt : context.path) bounds.Enter(stmt);
  return bounds;
}

bool Holds(const Stmt& whole, const ObjectRef& part) {
  bool found = false;
  Walk(whole, [&](const ObjectRef& node) { found = found || node == part; });
  return found;
}

ObjectPtr<ForNode> MakeLoop(const Origin& origin, const Var& var, const PrimExpr& extent,
                            const Stmt& body) {
  auto loop = MakeScope<ForNode>(origin, body);
  loop->loop_var = var;
  loop->begin = NumberLike(0, var);
  loop->end = Cast(var->dtype, extent);
  return loop;
}

Stmt Declare(const Origin& origin, const Buffer& buffer, const Stmt& body) {
  auto declaration = MakeScope<DeclBufferNode>(origin, body);
  declaration->buffer = buffer;
  declaration->allocates = true;
  return declaration;
}

Stmt MakeStore(const Origin& origin, const arith::Element& element, const PrimExpr& value) {
  auto store = make_object<BufferStoreNode>();
  store->origin = origin;
  store->buffer = element.buffer;
  store->indices = element.indices;
  store->value = value;
  return store;
}

PrimExpr NumberLike(int64_t value, const PrimExpr& like) { return IntImm(value, like->dtype); }

PrimExpr ValueInIteration(const ForNode& loop, const PrimExpr& number) {
  const PrimExpr cast = Cast(loop.loop_var->dtype, number);
  const PrimExpr offset = loop.step == 1 ? cast : cast * NumberLike(loop.step, cast);
  return IsConstant(loop.begin, 0) ? offset : loop.begin + offset;
}

PrimExpr IterationNumber(const ForNode& loop) {
  const PrimExpr offset = Extent(loop.begin, loop.loop_var);
  return loop.step == 1 ? offset
                        : Binary(BinaryOp::kFloorDiv, offset, NumberLike(loop.step, offset));
}

}  // namespace loopscope::schedule
