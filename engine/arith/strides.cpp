#include "arith/strides.h"

#include <cmath>

#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"

namespace loopscope::arith {
namespace {

// Writes out sizes, lets and the axes of blocks.
class IndexExpander : public Substituter {
 public:
  IndexExpander(const Context& context, const SizeBindings& sizes) {
    for (const auto& [size, value] : sizes) Set(Var(size), IntImm(value, size->dtype));
    for (const Stmt& stmt : context.path) {
      if (const auto* let = stmt.As<LetStmtNode>(); let != nullptr && let->var->dtype.is_integer())
        Set(let->var, RewriteExpr(let->value));
      if (const auto* block = stmt.As<BlockNode>()) {
        for (const BlockAxis& axis : block->axes)
          Set(axis->var, Cast(axis->var->dtype, RewriteExpr(axis->value)));
      }
    }
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    const PrimExpr rewritten = Substituter::RewriteExpr(expr);
    return rewritten != expr && rewritten.As<BinaryNode>() != nullptr ? Refolded(rewritten)
                                                                      : rewritten;
  }

 private:
  static PrimExpr Refolded(const PrimExpr& expr) {
    const auto* binary = expr.As<BinaryNode>();
    return Binary(binary->op, binary->a, binary->b);
  }
};

// A load counts as zero if `skips_loads`.
std::optional<int64_t> ValueAt(const PrimExpr& expr, const SizeBindings& point, bool skips_loads) {
  if (const auto* var = expr.As<VarNode>()) return point.contains(var) ? point.at(var) : 0;
  if (const auto* cast = expr.As<CastNode>()) return ValueAt(cast->value, point, skips_loads);
  const auto* binary = expr.As<BinaryNode>();
  if (binary == nullptr) return ConstantInt(expr) || !skips_loads ? ConstantInt(expr) : 0;
  const std::optional<int64_t> a = ValueAt(binary->a, point, skips_loads);
  const std::optional<int64_t> b = ValueAt(binary->b, point, skips_loads);
  if (!a || !b || (IsDivision(binary->op) && *b == 0)) return std::nullopt;
  return ApplyToIntegers(binary->op, *a, *b, DataType::Int(64));
}

Stride::Kind KindOfStride(const PrimExpr& index, const Var& var) {
  bool is_indirect = false;
  WalkNodes<BufferLoadNode>(
      index, [&](const BufferLoadNode& load) { is_indirect |= Uses(PrimExpr(&load), var); });
  if (is_indirect) return Stride::Kind::kIndirect;
  return AffineForm(index).Stride(var) ? Stride::Kind::kRegular : Stride::Kind::kIrregular;
}

}  // namespace

MemoryWalk::MemoryWalk(const Access& access, const SizeBindings& sizes)
    : element_bytes(access.buffer->dtype.bytes()), buffer_bytes(element_bytes) {
  IndexExpander expander(access, sizes);
  for (const PrimExpr& extent : StorageExtents(access.buffer))
    buffer_bytes *=
        static_cast<double>(ValueAt(expander.RewriteExpr(extent), {}, false).value_or(INT32_MAX));
  const PrimExpr index = expander.RewriteExpr(FlatIndex(access));
  offset = ValueAt(index, {}, true).value_or(0) * element_bytes;
  SizeBindings middle;
  for (const Stmt& stmt : std::span(access.path).first(access.path.size() - 1)) {
    const auto* loop = stmt.As<ForNode>();
    if (loop == nullptr) continue;
    const std::optional<int64_t> begin = ValueAt(expander.RewriteExpr(loop->begin), middle, false);
    const std::optional<int64_t> end = ValueAt(expander.RewriteExpr(loop->end), middle, false);
    Level& level = levels.emplace_back(Level{loop, NAN, {KindOfStride(index, loop->loop_var)}});
    if (begin && end) {
      level.trips = std::ceil(static_cast<double>(std::max<int64_t>(*end - *begin, 0)) /
                              static_cast<double>(loop->step));
      middle[loop->loop_var.get()] = *begin + (*end - *begin) / 2;
    }
    if (level.stride.kind == Stride::Kind::kIndirect) continue;
    const std::optional<int64_t> next = ValueAt(index, {{loop->loop_var.get(), loop->step}}, true);
    level.stride.bytes = next ? *next * element_bytes - offset : 0;
  }
}

}  // namespace loopscope::arith
