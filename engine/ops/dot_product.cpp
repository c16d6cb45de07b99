#include "ops/dot_product.h"

#include <array>

#include "ir/make_expr.h"
#include "ir/processor_intrinsics.h"
#include "platform/target.h"

namespace loopscope::ops {

// The instruction for bytes takes the unsigned factor first, and adds to the sum itself.
PrimExpr DotInstruction::Apply(const PrimExpr& sum, const PrimExpr& input,
                               const PrimExpr& weights) const {
  if (input_bits == 16)
    return sum + CallProcessorIntrinsic(
                     sum->dtype, name,
                     {input, Cast(DataType::Int(16).WithLanes(weights->dtype.lanes()), weights)});
  return weights->dtype.is_signed()
             ? CallProcessorIntrinsic(sum->dtype, name, {sum, input, weights})
             : CallProcessorIntrinsic(sum->dtype, name, {sum, weights, input});
}

const DotInstruction* HostDotInstruction() {
  static constexpr auto kByFeature = std::to_array<std::pair<std::string_view, DotInstruction>>(
      {{"avx512_vnni", {"llvm.x86.avx512.vpdpbusd.512", 16, 4, 8}},
       {"avx512bw", {"llvm.x86.avx512.pmaddw.d.512", 16, 2, 16}},
       {"avx2", {"llvm.x86.avx2.pmadd.wd", 8, 2, 16}}});
  for (const auto& [feature, instruction] : kByFeature) {
    if (platform::HostTarget().features.contains(feature)) return &instruction;
  }
  return nullptr;
}

}  // namespace loopscope::ops
