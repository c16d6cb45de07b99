#include "schedule/box.h"

#include "ir/make_expr.h"
#include "passes/access_rewriter.h"
#include "passes/relocate_buffers.h"
#include "schedule/guards.h"

namespace loopscope::schedule {
namespace {

class Redirector : public AccessRewriter {
 public:
  using Move = std::function<arith::Element(const Array<PrimExpr>&)>;
  Redirector(Buffer buffer, const Move& move) : buffer_(std::move(buffer)), move_(move) {}

  // What does not use the buffer keeps its identity, and so the user's text.
  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto is_of_buffer = [&](const arith::Access& one) { return one.buffer == buffer_; };
    return std::ranges::any_of(arith::ListAccesses(stmt), is_of_buffer)
               ? AccessRewriter::RewriteStmt(stmt)
               : stmt;
  }

 private:
  Element RewriteAccess(Element element, SourcePosition /*position*/) override {
    return element.buffer == buffer_ ? move_(element.indices) : element;
  }

  Buffer buffer_;
  const Move& move_;
};

Box::Axis AxisOf(std::span<const arith::Access> accesses, size_t depth, size_t source) {
  const PrimExpr& first = accesses.front().indices[source];
  const DataType type = CommonType(first->dtype, DataType::Int(32));
  Box::Axis axis{source, IntImm(0, type), accesses.front().buffer->shape[source]};
  std::optional<arith::AffineForm> start;
  arith::Interval hull{INT64_MAX, INT64_MIN};
  bool is_part = true;
  for (const arith::Access& access : accesses) {
    std::set<const VarNode*> varying;
    for (size_t i = depth; i < access.path.size(); ++i) {
      for (const Var& var : BoundVars(access.path[i])) varying.insert(var.get());
      const auto* loop = access.path[i].As<ForNode>();
      if (loop == nullptr || !Uses(access.indices[source], loop->loop_var) || i < axis.depth)
        continue;
      axis.walker = Ref<ForNode>(loop);
      axis.depth = i;
    }
    const std::optional<SplitIndex> parts =
        Split(access.indices[source], varying, BoundsAt(access));
    is_part = is_part && parts && (!start || *start == parts->fixed);
    if (!is_part) continue;
    start = parts->fixed;
    hull = {std::min(hull.low, parts->rest.low), std::max(hull.high, parts->rest.high)};
  }
  if (!is_part || !start) return axis;
  axis.is_tight = true;
  start->constant = hull.low;
  axis.start = start->Build(type);
  const int64_t extent = hull.high - hull.low + 1;
  if (!IsConstant(axis.extent, extent)) axis.extent = IntImm(extent, type);
  return axis;
}

}  // namespace

Box::Box(std::span<const arith::Access> accesses, size_t depth) {
  for (size_t source = 0; source < accesses.front().indices.size(); ++source) {
    all_.push_back(AxisOf(accesses, depth, source));
    if (!IsConstant(all_.back().extent, 1)) kept_.push_back(all_.back());
  }
  std::ranges::stable_sort(kept_, {}, &Axis::depth);
}

Array<PrimExpr> Box::Shape() const {
  Array<PrimExpr> shape;
  for (const Axis& axis : kept_) shape.push_back(axis.extent);
  return shape.empty() ? Array<PrimExpr>{IntImm(1)} : shape;
}

Array<PrimExpr> Box::InCopy(const Array<PrimExpr>& indices) const {
  Array<PrimExpr> local;
  for (const Axis& axis : kept_) {
    const PrimExpr index = indices[axis.source];
    local.push_back(IsConstant(axis.start, 0)
                        ? index
                        : (arith::AffineForm(index) - arith::AffineForm(axis.start))
                              .Build(CommonType(index->dtype, DataType::Int(32))));
  }
  return local.empty() ? Array<PrimExpr>{IntImm(0)} : local;
}

Stmt Box::ForEachElement(Draft& draft, const arith::Context& context, const Origin& origin,
                         std::string_view suffix, const Body& body) const {
  Array<PrimExpr> in_buffer;
  for (const Axis& axis : all_) in_buffer.push_back(axis.start);
  arith::Bounds bounds = BoundsAt(context);
  std::vector<ObjectPtr<ForNode>> loops;
  for (const Axis& axis : kept_) {
    const Var leader = axis.walker ? axis.walker->loop_var
                                   : MakeVar(fmt::format("ax{}", axis.source), axis.start->dtype);
    const Var var = draft.Follower(leader, suffix);
    loops.push_back(MakeLoop(origin, var, axis.extent, nullptr));
    const bool is_alike = axis.walker && ConstantInt(axis.extent) &&
                          ConstantInt(axis.walker->TripCount()) == ConstantInt(axis.extent);
    if (is_alike && axis.walker->kind != ForKind::kParallel) loops.back()->kind = axis.walker->kind;
    if (!is_alike) draft.followers.back().second = var;
    bounds.Enter(loops.back());
    in_buffer.Set(axis.source, IsConstant(axis.start, 0) ? PrimExpr(var) : axis.start + var);
  }
  Array<PrimExpr> in_copy;
  for (const ObjectPtr<ForNode>& loop : loops) in_copy.push_back(loop->loop_var);
  Stmt nest = body(in_buffer, in_copy.empty() ? Array<PrimExpr>{IntImm(0)} : in_copy, bounds);
  for (size_t i = loops.size(); i-- > 0;) {
    loops[i]->body = nest;
    nest = loops[i];
  }
  return nest;
}

Stmt IfInside(const arith::Element& element, const arith::Bounds& bounds, Stmt stmt) {
  for (size_t axis = element.indices.size(); axis-- > 0;)
    stmt = GuardedInRange(element.indices[axis], element.buffer->shape[axis], bounds, stmt);
  return stmt;
}

std::vector<arith::Access> AccessesOf(const Buffer& buffer, std::vector<arith::Access> accesses) {
  std::erase_if(accesses, [&](const auto& one) { return one.buffer->data != buffer->data; });
  for (const arith::Access& access : accesses) {
    if (access.as_written.buffer != buffer)
      throw InputError("the memory of {} is also reached through {}", buffer->name,
                       access.as_written.buffer->name);
    if (AccessType(buffer, access.indices).lanes() > 1)
      throw InputError("{} is accessed with vectors", buffer->name);
  }
  return accesses;
}

Stmt Redirected(const Stmt& stmt, const Buffer& buffer,
                const std::function<arith::Element(const Array<PrimExpr>&)>& move) {
  return Redirector(buffer, move).RewriteStmt(stmt);
}

}  // namespace loopscope::schedule
