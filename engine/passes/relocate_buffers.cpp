#include "passes/relocate_buffers.h"

#include "ir/make_expr.h"
#include "passes/access_rewriter.h"

namespace loopscope::inline passes {
namespace {

class Relocator : public AccessRewriter {
 public:
  Relocator(const PrimFunc& kernel,
            const std::map<const DeclBufferNode*, Relocation>& relocations) {
    WalkNodes<DeclBufferNode>(kernel->body, [&](const DeclBufferNode& declaration) {
      const auto found = relocations.find(&declaration);
      if (found == relocations.end()) return;
      by_buffer_[declaration.buffer.get()] = &found->second;
      by_home_[found->second.home.get()].emplace_back(found->second.buffer, declaration.origin);
    });
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto* old = stmt.As<DeclBufferNode>();
    Stmt result = old != nullptr && by_buffer_.contains(old->buffer.get())
                      ? RewriteStmt(old->body)
                      : AccessRewriter::RewriteStmt(stmt);
    for (const auto& [buffer, origin] : by_home_[stmt.get()]) {
      auto declaration = MakeScope<DeclBufferNode>(origin, result);
      declaration->buffer = buffer;
      declaration->allocates = true;
      result = declaration;
    }
    return result;
  }

 private:
  Element RewriteAccess(Element element, SourcePosition /*position*/) override {
    const auto found = by_buffer_.find(element.buffer.get());
    if (found == by_buffer_.end()) return element;
    for (size_t axis = 0; axis < element.indices.size(); ++axis) {
      const PrimExpr index = element.indices[axis];
      if (const std::optional<arith::AffineForm>& start = found->second->starts[axis])
        element.indices.Set(
            axis,
            (arith::AffineForm(index) - *start).Build(CommonType(index->dtype, DataType::Int(32))));
    }
    return {found->second->buffer, element.indices};
  }

  std::map<const BufferNode*, const Relocation*> by_buffer_;
  std::map<const StmtNode*, std::vector<std::pair<Buffer, Origin>>> by_home_;
};

}  // namespace

std::optional<SplitIndex> Split(const PrimExpr& index, const std::set<const VarNode*>& varying,
                                const arith::Bounds& bounds) {
  const arith::AffineForm whole(index);
  arith::AffineForm fixed;
  arith::AffineForm rest = arith::AffineForm::Constant(whole.constant);
  for (const auto& [atom, coefficient] : whole.terms) {
    bool varies = Contains<BufferLoadNode>(atom);
    WalkNodes<VarNode>(atom,
                       [&](const VarNode& var) { varies = varies || varying.contains(&var); });
    (varies ? rest : fixed).Add(atom, coefficient);
  }
  constexpr arith::Interval kModest{-(1 << 24), 1 << 24};
  const std::optional<arith::Interval> range = bounds.Bound(rest);
  if (!range || !kModest.Holds(*range)) return std::nullopt;
  return SplitIndex{fixed, *range};
}

Relocation Shrink(std::span<const arith::Access> accesses, const Stmt& home,
                  const IndexSplitter& split) {
  const BufferNode& old = *accesses.front().buffer;
  Relocation result{.home = home};
  Array<PrimExpr> shape = old.shape;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    std::optional<arith::AffineForm>& start = result.starts.emplace_back();
    arith::Interval hull{INT64_MAX, INT64_MIN};
    for (const arith::Access& access : accesses) {
      const std::optional<SplitIndex> parts = split(access, axis);
      if (!parts || (start && *start != parts->fixed)) {
        start.reset();
        break;
      }
      start = parts->fixed;
      hull = {std::min(hull.low, parts->rest.low), std::max(hull.high, parts->rest.high)};
    }
    if (start && hull.high - hull.low + 1 >= ConstantInt(shape[axis]).value_or(INT64_MAX))
      start.reset();
    if (!start) continue;
    start->constant = hull.low;
    shape.Set(axis, IntImm(hull.high - hull.low + 1));
  }
  const auto buffer = MakeBuffer(old.name, shape, old.dtype);
  buffer->scope = old.scope;
  result.buffer = buffer;
  return result;
}

PrimFunc RelocateBuffers(const PrimFunc& kernel,
                         const std::map<const DeclBufferNode*, Relocation>& relocations) {
  return relocations.empty() ? kernel : Relocator(kernel, relocations).RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
