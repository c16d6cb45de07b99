// The steps on reductions: decompose_reduction and rfactor.

#include "arith/simplify.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "schedule/blocks.h"
#include "schedule/box.h"
#include "schedule/guards.h"
#include "schedule/legality.h"
#include "schedule/perfect_nest.h"
#include "schedule/steps/steps.h"

namespace loopscope::schedule {
namespace {

// Whether it has the form `a == 0 and b == 0`.
bool TestsForStart(const PrimExpr& condition) {
  const auto* test = condition.As<BinaryNode>();
  if (test == nullptr) return false;
  if (test->op == BinaryOp::kAnd) return TestsForStart(test->a) && TestsForStart(test->b);
  return test->op == BinaryOp::kEq && CanSpeculate(test->a) && ConstantInt(test->b);
}

// In a nest that holds only an initialisation, drops each loop that reaches it only at its start.
class StartKeeper : public Rewriter {
 public:
  explicit StartKeeper(arith::Bounds bounds) : bounds_(std::move(bounds)) {}

  Stmt RewriteStmt(const Stmt& stmt) override {
    if (const auto* branch = stmt.As<IfThenElseNode>(); branch != nullptr && !AsGuard(stmt)) {
      const PrimExpr condition = arith::Simplify(branch->condition, bounds_);
      return IsConstant(condition, 1) ? branch->then_case
                                      : IfThenElse(stmt->origin, condition, branch->then_case);
    }
    const auto* loop = stmt.As<ForNode>();
    if (loop != nullptr && IsOnlyAtStart(*loop)) {
      const Stmt first =
          RewriteStmt(Substituter(loop->loop_var, loop->begin).RewriteStmt(loop->body));
      return bounds_.ProvesAtMost(loop->begin, loop->end, 1)
                 ? first
                 : IfThenElse(stmt->origin, Binary(BinaryOp::kLt, loop->begin, loop->end), first);
    }
    return bounds_.InScope([&] {
      bounds_.Enter(stmt);
      return Rewriter::RewriteStmt(stmt);
    });
  }

 private:
  bool IsOnlyAtStart(const ForNode& loop) const {
    const IfThenElseNode* init = FindInitialisation(loop.body);
    if (init == nullptr) return false;
    arith::Bounds later = bounds_;
    WalkNodes<ForNode>(Stmt(&loop), [&](const ForNode& one) { later.Enter(Stmt(&one)); });
    later.AssumeCondition(Binary(BinaryOp::kLt, loop.begin, loop.loop_var), true);
    return IsConstant(loop.TripCount(), 1) ? Uses(init->condition, loop.loop_var)
                                           : IsConstant(arith::Simplify(init->condition, later), 0);
  }

  arith::Bounds bounds_;
};

bool MovesWith(const arith::Access& access, const Var& loop) {
  return std::ranges::any_of(access.indices, [&](const PrimExpr& index) {
    return Uses(index, loop) && !Contains<BufferLoadNode>(index);
  });
}

// An access in `site` that may touch what `update` accumulates, and is not part of it.
std::optional<arith::Access> FindIntruder(const LoopSite& site, const arith::Access& update) {
  for (arith::Access& other : site.Accesses()) {
    if (other.buffer->data != update.buffer->data ||
        (other.statement() == update.statement() && AccumulatingOp(other)))
      continue;
    bool is_apart = false;
    for (size_t axis = 0; other.buffer == update.buffer && axis < other.indices.size(); ++axis) {
      const std::optional<int64_t> field = ConstantInt(other.indices[axis]);
      const std::optional<int64_t> own = ConstantInt(update.indices[axis]);
      is_apart = is_apart || (field && own && field != own);
    }
    if (!is_apart) return std::move(other);
  }
  return std::nullopt;
}

// The next store in `loop` that several of its iterations accumulate into.
std::optional<arith::Access> FindUpdate(const Draft& draft, const Var& loop) {
  const LoopSite site = draft.Find(loop);
  for (arith::Access& access : site.Accesses()) {
    const auto allocates = [&](const Stmt& stmt) {
      return std::ranges::count(BoundVars(stmt), access.buffer->data) > 0;
    };
    if (access.writes && AccumulatingOp(access) && !MovesWith(access, loop) &&
        std::ranges::none_of(std::span(access.path).subspan(site.around.path.size()), allocates))
      return std::move(access);
  }
  return std::nullopt;
}

// `loop`, and then each loop around it in which `update` goes on with the same elements.
std::vector<Var> ReducingLoops(const Draft& draft, const Var& loop, const arith::Access& update) {
  std::vector<Var> loops{loop};
  const std::vector<Stmt> path = draft.Find(loop).around.path;
  for (size_t i = path.size(); i-- > 0;) {
    if (std::ranges::count(BoundVars(path[i]), update.buffer->data) > 0) break;
    const auto* outer = path[i].As<ForNode>();
    if (outer == nullptr) continue;
    if (MovesWith(update, outer->loop_var) || outer->kind == ForKind::kParallel ||
        HasJump(path[i]) || Contains<WhileNode>(path[i]))
      break;
    loops.push_back(outer->loop_var);
  }
  return loops;
}

PrimExpr Identity(BinaryOp op, const arith::Element& element) {
  const DataType type = element.buffer->dtype;
  if (op == BinaryOp::kAdd || op == BinaryOp::kBitXor) return Cast(type, IntImm(0));
  // To take a minimum or a maximum with the first value again changes nothing.
  return op == BinaryOp::kMul ? Cast(type, IntImm(1)) : BufferLoad(element.buffer, element.indices);
}

// The outermost of those loops in which nothing else touches the elements.
LoopSite ScopeOfPartials(const Draft& draft, const Var& loop, const arith::Access& update) {
  LoopSite scope = draft.Find(loop);
  for (const Var& outer : ReducingLoops(draft, loop, update)) {
    const std::optional<arith::Access> intruder = FindIntruder(draft.Find(outer), update);
    if (intruder && outer == loop)
      throw InputError("{} may touch what {} accumulates", Describe(*intruder), Describe(update));
    if (intruder) break;
    scope = draft.Find(outer);
  }
  return scope;
}

void FactorUpdate(Draft& draft, const Var& loop, const arith::Access& update) {
  const LoopSite scope = ScopeOfPartials(draft, loop, update);
  const LoopSite site = draft.Find(loop);
  const BinaryOp op = AccumulatingOp(update).value_or(BinaryOp::kAdd);
  const Box box(AccessesOf(update.buffer, {update}), scope.around.path.size());
  // The axis that the innermost loop walks comes last.
  const bool is_last = box.axes().empty() || box.axes().back().depth < site.around.path.size();
  const auto with_lane = [&](const Array<PrimExpr>& items, const PrimExpr& lane) {
    Array<PrimExpr> all;
    if (!is_last) all.push_back(lane);
    for (size_t axis = 0; axis < box.axes().size(); ++axis) all.push_back(items[axis]);
    if (is_last) all.push_back(lane);
    return all;
  };
  const PrimExpr lanes = site.loop->TripCount();
  const Buffer partial = MakeBuffer(draft.FreshName(update.buffer->name + "_rf"),
                                    with_lane(box.Shape(), lanes), update.buffer->dtype);
  const Origin& origin = update.statement()->origin;
  const auto over_all = [&](std::string_view suffix, const auto& make) {
    const Var lane = draft.Follower(loop, suffix);
    const Stmt nest = box.ForEachElement(
        draft, scope.around, site.loop->origin, suffix,
        [&](const auto& in_buffer, const auto& in_copy, const arith::Bounds& bounds) {
          const arith::Element element{update.buffer, in_buffer};
          const Stmt one = IfInside(element, bounds, make(element, with_lane(in_copy, lane)));
          return is_last ? Stmt(MakeLoop(site.loop->origin, lane, lanes, one)) : one;
        });
    return is_last ? nest : Stmt(MakeLoop(site.loop->origin, lane, lanes, nest));
  };
  const Stmt start = over_all("init", [&](const arith::Element& element, const auto& indices) {
    return MakeStore(origin, {partial, indices}, Identity(op, element));
  });
  const Stmt combine = over_all("sum", [&](const arith::Element& element, const auto& indices) {
    return MakeStore(
        origin, element,
        Binary(op, BufferLoad(element.buffer, element.indices), BufferLoad(partial, indices)));
  });
  NoteRegrouping(draft, update);
  draft.NoteReordering(scope.loop);
  const Var outermost = scope.loop->loop_var;
  draft.Replace(update.path.back(),
                Redirected(update.path.back(), update.buffer, [&](const Array<PrimExpr>& indices) {
                  if (!SameIndices(indices, update.indices))
                    return arith::Element{update.buffer, indices};
                  return arith::Element{
                      partial, with_lane(box.InCopy(indices), IterationNumber(*site.loop))};
                }));
  const Stmt changed = draft.Find(outermost).loop;
  draft.Replace(changed, Declare(changed->origin, partial, Sequence({start, changed, combine})));
}

}  // namespace

const IfThenElseNode* FindInitialisation(const Stmt& stmt) {
  const IfThenElseNode* found = nullptr;
  WalkNodes<IfThenElseNode>(stmt, [&](const IfThenElseNode& branch) {
    if (found == nullptr && !branch.else_case && AsGuard(Stmt(&branch)) == nullptr &&
        TestsForStart(branch.condition))
      found = &branch;
  });
  return found;
}

void DecomposeReduction(Draft& draft, const Var& loop) {
  OpenBlocks(draft, loop);
  if (FindInitialisation(draft.Find(loop).loop) == nullptr)
    throw InputError("no reduction is initialised inside the loop {}", loop->name);
  // From the inside out, each loop hands the initialisation to a copy of itself.
  for (bool is_done = false; !is_done;) {
    const Stmt init(FindInitialisation(draft.Find(loop).loop));
    Ref<ForNode> innermost;
    WalkNodes<ForNode>(draft.Find(loop).loop, [&](const ForNode& one) {
      const auto is_outside_init = [&](const arith::Access& access) {
        return std::ranges::count(access.path, init) == 0;
      };
      if (Holds(one.body, init) &&
          std::ranges::any_of(arith::ListAccesses(one.body), is_outside_init))
        innermost = Ref<ForNode>(&one);
    });
    const auto* sequence = innermost ? innermost->body.As<SeqStmtNode>() : nullptr;
    const auto is_in_init = [&](const arith::Access& access) {
      return std::ranges::count(access.path, init) > 0;
    };
    if (sequence == nullptr || !Holds(sequence->stmts[0], init) ||
        !std::ranges::all_of(arith::ListAccesses(sequence->stmts[0]), is_in_init))
      throw InputError("the initialisation on line {} is not the first thing in its loops",
                       init->origin.position.line);
    const size_t followers = draft.followers.size();
    Distribute(draft, innermost->loop_var, 1, sequence->stmts.size() - 1);
    is_done = innermost->loop_var == loop && draft.followers.size() > followers;
  }
  const LoopSite copy = draft.Find(draft.followers.back().first);
  draft.Replace(copy.loop, StartKeeper(BoundsAt(copy.around)).RewriteStmt(copy.loop));
}

void Rfactor(Draft& draft, const Var& loop) {
  RequireCountable(*draft.Find(loop).loop);
  if (ConstantInt(draft.Find(loop).loop->TripCount()) < 1)
    throw InputError("{} has no fixed number of iterations, so split it first", loop->name);
  OpenBlocks(draft, loop);
  std::optional<arith::Access> update = FindUpdate(draft, loop);
  if (!update) throw InputError("nothing accumulates over the loop {}", loop->name);
  if (const IfThenElseNode* init = FindInitialisation(draft.Find(loop).loop);
      init != nullptr && IsChangedBy(BufferLoad(update->buffer, update->indices), Stmt(init))) {
    Var outermost = loop;
    for (const Var& outer : ReducingLoops(draft, loop, *update)) {
      if (Uses(init->condition, outer)) outermost = outer;
    }
    DecomposeReduction(draft, outermost);
  }
  while ((update = FindUpdate(draft, loop))) FactorUpdate(draft, loop, *update);
  draft.has_fixed_sizes = true;
}

}  // namespace loopscope::schedule
