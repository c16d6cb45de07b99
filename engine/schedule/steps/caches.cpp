// The steps that put a part of a buffer into a small one: cache_read and cache_write.

#include "arith/simplify.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "schedule/blocks.h"
#include "schedule/box.h"
#include "schedule/legality.h"
#include "schedule/steps/steps.h"

namespace loopscope::schedule {
namespace {

// The statement that is to use a copy, with the accesses in it.
struct CacheScope {
  CacheScope(Draft& draft, const Buffer& wanted, const Var& loop, bool is_whole_loop) {
    RequireCountable(*draft.Find(loop).loop);
    OpenBlocks(draft, loop);
    const LoopSite site = draft.Find(loop);
    // Opening the blocks may have made the buffer anew.
    buffer = draft.ResolveBuffer(wanted->name, site.loop);
    stmt = is_whole_loop ? Stmt(site.loop) : site.loop->body;
    context = is_whole_loop ? site.around : site.Inside();
    origin = site.loop->origin;
    WalkNodes<DeclBufferNode>(stmt, [&](const DeclBufferNode& declaration) {
      if (declaration.buffer->data == buffer->data)
        throw InputError("{} is declared inside the loop {}", buffer->name, loop->name);
    });
    accesses = AccessesOf(buffer, arith::ListAccesses(stmt, context));
    if (accesses.empty()) throw InputError("{} does not use {}", loop->name, buffer->name);
    draft.NoteReordering(stmt);
    draft.has_fixed_sizes = true;
  }

  size_t depth() const { return context.path.size(); }
  Buffer MakeCopy(const Draft& draft, const Array<PrimExpr>& shape) const {
    return MakeBuffer(draft.FreshName(buffer->name + "_local"), shape, buffer->dtype);
  }

  Buffer buffer;
  Stmt stmt;
  arith::Context context;
  Origin origin;
  std::vector<arith::Access> accesses;
};

PrimExpr IsInside(const arith::Element& element, const arith::Bounds& bounds) {
  PrimExpr inside;
  const auto require = [&](const PrimExpr& test) {
    if (IsConstant(arith::Simplify(test, bounds), 1)) return;
    inside = inside ? Binary(BinaryOp::kAnd, inside, test) : test;
  };
  for (size_t axis = 0; axis < element.indices.size(); ++axis) {
    const PrimExpr index = element.indices[axis];
    require(Binary(BinaryOp::kLe, NumberLike(0, index), index));
    require(Binary(BinaryOp::kLt, index, element.buffer->shape[axis]));
  }
  return inside ? inside : BoolImm(true);
}

// Drops the test from each `T.if_then_else(is inside, X[...], constant)`. The copy then holds the
// constant beyond the edges of X.
class PaddingRemover : public Rewriter {
 public:
  explicit PaddingRemover(const CacheScope& scope) : scope_(scope) {}

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const auto* call = expr.As<CallNode>();
    if (call == nullptr || !IsConditional(call->op)) return Rewriter::RewriteExpr(expr);
    const auto* load = call->args[1].As<BufferLoadNode>();
    const PrimExpr other = call->args[2];
    if (load == nullptr || load->buffer != scope_.buffer || padding ||
        (other.As<FloatImmNode>() == nullptr && !ConstantInt(other)))
      return Rewriter::RewriteExpr(expr);
    arith::Bounds bounds;
    bounds.AssumeCondition(IsInside({load->buffer, load->indices}, {}), true);
    if (!IsConstant(arith::Simplify(call->args[0], bounds), 1)) return Rewriter::RewriteExpr(expr);
    padding = other;
    return call->args[1];
  }

  PrimExpr padding;

 private:
  const CacheScope& scope_;
};

// The loops of the scope that its reads depend on, if all have the same indices and each iteration
// of those loops reads another element. A copy with an axis for each is then read straight through.
std::vector<const ForNode*> PackingLoops(const CacheScope& scope) {
  const arith::Access& first = scope.accesses.front();
  const auto is_alike = [&](const auto& one) { return SameIndices(one.indices, first.indices); };
  if (!std::ranges::all_of(scope.accesses, is_alike)) return {};
  std::vector<const ForNode*> loops;
  // For each axis, the stride and the trips of each loop that moves along it.
  std::vector<std::vector<std::pair<int64_t, int64_t>>> digits(first.indices.size());
  for (size_t axis = 0; axis < digits.size(); ++axis) {
    if (!CanSpeculate(first.indices[axis])) return {};
  }
  for (const Stmt& stmt : std::span(first.path).subspan(scope.depth())) {
    const auto* loop = stmt.As<ForNode>();
    for (const Var& var : BoundVars(stmt)) {
      for (size_t axis = 0; axis < digits.size(); ++axis) {
        if (!Uses(first.indices[axis], var)) continue;
        const std::optional<int64_t> stride = arith::AffineForm(first.indices[axis]).Stride(var);
        if (loop == nullptr || !stride || ConstantInt(loop->TripCount()) < 1 ||
            !ConstantInt(loop->begin))
          return {};
        digits[axis].emplace_back(std::abs(*stride) * loop->step,
                                  ConstantInt(loop->TripCount()).value_or(1));
        if (loops.empty() || loops.back() != loop) loops.push_back(loop);
      }
    }
  }
  for (auto& axis : digits) {
    std::ranges::sort(axis);
    int64_t reach = 0;
    for (const auto& [stride, trips] : axis) {
      if (trips > 1 && stride <= reach) return {};
      reach += stride * (trips - 1);
    }
  }
  return loops;
}

void Pack(Draft& draft, const CacheScope& scope, const std::vector<const ForNode*>& loops) {
  Array<PrimExpr> shape;
  Array<PrimExpr> in_copy;
  Substituter renamer;
  arith::Bounds bounds = BoundsAt(scope.context);
  std::vector<ObjectPtr<ForNode>> copies;
  for (const ForNode* loop : loops) {
    shape.push_back(loop->TripCount());
    in_copy.push_back(IterationNumber(*loop));
    auto& copy = copies.emplace_back(make_object<ForNode>(*loop));
    copy->origin = scope.origin;
    copy->annotations = {};
    copy->loop_var = draft.Follower(loop->loop_var, "load");
    renamer.Set(loop->loop_var, copy->loop_var);
    bounds.Enter(copy);
  }
  arith::Element cell{scope.MakeCopy(draft, shape), in_copy};
  const PrimExpr read =
      renamer.RewriteExpr(BufferLoad(scope.buffer, scope.accesses.front().indices));
  Stmt fill = IfInside({scope.buffer, read.As<BufferLoadNode>()->indices}, bounds,
                       renamer.RewriteStmt(MakeStore(scope.origin, cell, read)));
  for (size_t i = copies.size(); i-- > 0;) {
    copies[i]->body = fill;
    fill = copies[i];
  }
  const Stmt body = Redirected(scope.stmt, scope.buffer, [&](const auto&) { return cell; });
  draft.Replace(scope.stmt, Declare(scope.origin, cell.buffer, Sequence({fill, body})));
}

Stmt FillBox(Draft& draft, const CacheScope& scope, const Box& box, const Buffer& copy,
             const PrimExpr& padding) {
  return box.ForEachElement(
      draft, scope.context, scope.origin, "load",
      [&](const auto& in_buffer, const auto& in_copy, const arith::Bounds& bounds) {
        const arith::Element element{scope.buffer, in_buffer};
        PrimExpr value = BufferLoad(scope.buffer, in_buffer);
        if (!padding)
          return IfInside(element, bounds, MakeStore(scope.origin, {copy, in_copy}, value));
        value = Call(Intrinsic::kIfThenElse, {IsInside(element, bounds), value, padding});
        return MakeStore(scope.origin, {copy, in_copy}, value);
      });
}

Stmt OnCopy(const Stmt& stmt, const Buffer& buffer, const Box& box, const Buffer& copy) {
  return Redirected(stmt, buffer, [&](const Array<PrimExpr>& indices) {
    return arith::Element{copy, box.InCopy(indices)};
  });
}

}  // namespace

void CacheRead(Draft& draft, const Buffer& buffer, const Var& loop, bool is_before) {
  const CacheScope scope(draft, buffer, loop, is_before);
  const auto write = std::ranges::find(scope.accesses, true, &arith::Access::writes);
  const auto read = std::ranges::find(scope.accesses, false, &arith::Access::writes);
  if (read == scope.accesses.end())
    throw InputError("{} does not read {}", loop->name, buffer->name);
  if (write != scope.accesses.end())
    throw InputError("{} would not see {}; use cache_write", Describe(*read), Describe(*write));
  PaddingRemover remover(scope);
  const Box box(scope.accesses, scope.depth());
  const Stmt unpadded = std::ranges::all_of(box.all_axes(), &Box::Axis::is_tight)
                            ? remover.RewriteStmt(scope.stmt)
                            : scope.stmt;
  if (const auto loops = PackingLoops(scope); !loops.empty() && !remover.padding)
    return Pack(draft, scope, loops);
  const Buffer copy = scope.MakeCopy(draft, box.Shape());
  const Stmt fill = FillBox(draft, scope, box, copy, remover.padding);
  draft.Replace(scope.stmt, Declare(scope.origin, copy,
                                    Sequence({fill, OnCopy(unpadded, scope.buffer, box, copy)})));
}

void CacheWrite(Draft& draft, const Buffer& buffer, const Var& loop) {
  const CacheScope scope(draft, buffer, loop, false);
  if (std::ranges::none_of(scope.accesses, &arith::Access::writes))
    throw InputError("{} does not write {}; use cache_read", loop->name, buffer->name);
  const Box box(scope.accesses, scope.depth());
  const Buffer copy = scope.MakeCopy(draft, box.Shape());
  const Stmt write_back = box.ForEachElement(
      draft, scope.context, scope.origin, "store",
      [&](const auto& in_buffer, const auto& in_copy, const arith::Bounds& bounds) {
        const arith::Element element{scope.buffer, in_buffer};
        return IfInside(element, bounds,
                        MakeStore(scope.origin, element, BufferLoad(copy, in_copy)));
      });
  Stmt body = Sequence({OnCopy(scope.stmt, scope.buffer, box, copy), write_back});
  if (!arith::ReadsOnlyOwnWrites(AccessesOf(copy, arith::ListAccesses(body, scope.context)),
                                 scope.depth() - 1))
    body = Sequence({FillBox(draft, scope, box, copy, nullptr), body});
  draft.Replace(scope.stmt, Declare(scope.origin, copy, body));
}

}  // namespace loopscope::schedule
