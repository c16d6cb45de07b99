#include "ops/dot_product.h"

#include <array>

#include "platform/target.h"

namespace loopscope::ops {

const DotInstruction* HostDotInstruction() {
  static constexpr auto kByFeature = std::to_array<std::pair<std::string_view, DotInstruction>>(
      {{"avx512_vnni", {"llvm.x86.avx512.vpdpbusd.512", 16, 4, DataType::UInt(8)}},
       {"avx512bw", {"llvm.x86.avx512.pmaddw.d.512", 16, 2, DataType::Int(16)}},
       {"avx2", {"llvm.x86.avx2.pmadd.wd", 8, 2, DataType::Int(16)}}});
  for (const auto& [feature, instruction] : kByFeature) {
    if (platform::HostTarget().features.contains(feature)) return &instruction;
  }
  return nullptr;
}

}  // namespace loopscope::ops
