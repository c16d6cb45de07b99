#include "ir/processor_intrinsics.h"

#include <algorithm>
#include <array>

#include "ir/make_expr.h"
#include "platform/target.h"

namespace loopscope::inline ir {
namespace {

constexpr DataType VectorOf(DataType element, int bits) {
  return element.WithLanes(bits / element.bits());
}

constexpr ProcessorIntrinsic Pmaddubsw(std::string_view name, std::string_view feature, int bits) {
  return {.name = name,
          .feature = feature,
          .result = VectorOf(DataType::Int(16), bits),
          .left = VectorOf(DataType::UInt(8), bits),
          .right = VectorOf(DataType::Int(8), bits),
          .saturates = true};
}

constexpr ProcessorIntrinsic Pmaddwd(std::string_view name, std::string_view feature, int bits) {
  const DataType words = VectorOf(DataType::Int(16), bits);
  return {name, feature, VectorOf(DataType::Int(32), bits), words, words};
}

constexpr ProcessorIntrinsic Vpdpbusd(std::string_view name, int bits) {
  return {.name = name,
          .feature = "avx512_vnni",
          .result = VectorOf(DataType::Int(32), bits),
          .left = VectorOf(DataType::UInt(8), bits),
          .right = VectorOf(DataType::Int(8), bits),
          .accumulates = true};
}

constexpr std::array kProcessorIntrinsics{
    Pmaddubsw("llvm.x86.ssse3.pmadd.ub.sw.128", "ssse3", 128),
    Pmaddubsw("llvm.x86.avx2.pmadd.ub.sw", "avx2", 256),
    Pmaddubsw("llvm.x86.avx512.pmaddubs.w.512", "avx512bw", 512),
    Pmaddwd("llvm.x86.sse2.pmadd.wd", "sse2", 128),
    Pmaddwd("llvm.x86.avx2.pmadd.wd", "avx2", 256),
    Pmaddwd("llvm.x86.avx512.pmaddw.d.512", "avx512bw", 512),
    Vpdpbusd("llvm.x86.avx512.vpdpbusd.128", 128),
    Vpdpbusd("llvm.x86.avx512.vpdpbusd.256", 256),
    Vpdpbusd("llvm.x86.avx512.vpdpbusd.512", 512),
};

const ProcessorIntrinsic& IntrinsicNamed(std::string_view name) {
  const auto* found = std::ranges::find(kProcessorIntrinsics, name, &ProcessorIntrinsic::name);
  if (found == kProcessorIntrinsics.end())
    throw InputError("the intrinsic {} is not supported; only the integer dot products of x86 are",
                     name);
  return *found;
}

PrimExpr AsType(DataType type, const PrimExpr& value) {
  return value->dtype == type ? value : Reinterpret(type, value);
}

}  // namespace

const ProcessorIntrinsic* IntrinsicOf(const CallNode& call) {
  return call.op == Intrinsic::kProcessor ? &IntrinsicNamed(call.args[0].As<StringImmNode>()->value)
                                          : nullptr;
}

PrimExpr CallProcessorIntrinsic(DataType result, std::string_view name,
                                const Array<PrimExpr>& operands) {
  const ProcessorIntrinsic& intrinsic = IntrinsicNamed(name);
  std::vector types{intrinsic.left, intrinsic.right};
  if (intrinsic.accumulates) types.insert(types.begin(), intrinsic.result);
  if (operands.size() != types.size())
    throw InputError("{} takes {} operands, but got {}", name, types.size(), operands.size());
  auto call = make_object<CallNode>();
  call->op = Intrinsic::kProcessor;
  call->dtype = intrinsic.result;
  call->args.push_back(StringImm(std::string(name)));
  for (size_t i = 0; i < types.size(); ++i) call->args.push_back(AsType(types[i], operands[i]));
  return AsType(result, call);
}

bool ProcessorHas(const ProcessorIntrinsic& intrinsic) {
  return platform::HostTarget().features.contains(intrinsic.feature);
}

}  // namespace loopscope::inline ir
