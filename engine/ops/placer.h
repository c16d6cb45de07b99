#pragma once

#include "ir/substitute.h"
#include "ops/formula.h"
#include "ops/schedule.h"

namespace loopscope::ops {

/// Turns formulas into expressions of a kernel's own buffers and loop variables.
class Placer : public Substituter {
 public:
  explicit Placer(const KernelPlan& plan) : plan_(plan) {
    for (const Tensor& tensor : plan.inputs) {
      const auto named = plan.input_names.find(tensor.get());
      Add(tensor,
          named != plan.input_names.end() ? named->second : fmt::format("x{}", buffers.size()));
    }
    Add(plan.result, "y");
  }

  Array<PrimExpr> Indices(const Tensor& tensor, const Index& index) {
    Array<PrimExpr> indices;
    for (const int64_t axis : tensor->order)
      indices.push_back(tensor.shape()[axis] == 1 && !Contains<BufferLoadNode>(index[axis])
                            ? IntImm(0)
                            : RewriteExpr(index[axis]));
    return indices;
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    if (const auto* load = expr.As<BufferLoadNode>()) {
      if (load->buffer == plan_.loops->buffer) return Cast(load->dtype, accumulated);
      const auto found = placed_.find(load->buffer.get());
      if (found == placed_.end()) return Substituter::RewriteExpr(expr);  // It is the kernel's own.
      const auto& [tensor, buffer] = found->second;
      return BufferLoad(buffer, Indices(tensor, {load->indices.begin(), load->indices.end()}));
    }
    const auto* binary = expr.As<BinaryNode>();
    if (binary != nullptr && binary->a == blocked && IsConstant(binary->b, block_size)) {
      if (binary->op == BinaryOp::kFloorDiv) return block;
      if (binary->op == BinaryOp::kFloorMod) return lane;
    }
    return Substituter::RewriteExpr(expr);
  }

  std::vector<Buffer> buffers;
  PrimExpr accumulated;
  // A variable that is `block * block_size + lane`, as it is for weights that are packed in blocks.
  PrimExpr blocked;
  int64_t block_size = 0;
  PrimExpr block;
  PrimExpr lane;

 private:
  void Add(const Tensor& tensor, const std::string& name) {
    placed_[tensor->buffer.get()] = {
        tensor, buffers.emplace_back(MakeBuffer(name, StoredExtents(tensor), tensor.dtype()))};
  }

  const KernelPlan& plan_;
  std::unordered_map<const BufferNode*, std::pair<Tensor, Buffer>> placed_;
};

}  // namespace loopscope::ops
