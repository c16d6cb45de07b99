#include <re2/re2.h>

#include <array>

#include "formats/chrome/dialects/dialect.h"
#include "support/text.h"

// The names that GPU libraries give their kernels: cuBLAS, cuDNN, CUTLASS, hipBLASLt's Tensile,
// MIOpen, Composable Kernel, ATen, Inductor, XLA and the serving libraries. A name may be mangled,
// and the telling word may be in a template argument, so the whole name is searched.

namespace loopscope::inline formats {
namespace {

struct KernelRule {
  WorkClass work_class;
  RE2 words;
};

// Inductor lists the operators that a kernel came from, of which one may be a GEMM that runs apart.
WorkClass InductorKernelClass(std::string_view name) {
  using enum WorkClass;
  if (name.starts_with("triton_tem"))
    return Contains(name, "attention") ? kAttention
                                       : (Contains(name, "conv") ? kConvolution : kGemm);
  if (!StartsWithAnyOf(name, {"triton_red", "triton_per", "triton_spl"})) return kElementwise;
  return ContainsAnyOf(name, {"_norm", "rsqrt", "softmax"}) ? kNormalisation : kReduction;
}

WorkClass KernelClassOf(const std::string& lower) {
  using enum WorkClass;
  if (StartsWithAnyOf(lower, {"triton_poi", "triton_red", "triton_per", "triton_spl", "triton_tem",
                              "triton_for"}))
    return InductorKernelClass(lower);
  // The first rule that matches decides.
  static const std::array<KernelRule, 8> kRules{{
      {kCopy,
       "nchwtonhwc|nhwctonchw|batched_transpose|^transpose_|_transpose_fusion|"
       "direct_copy|_copy_kernel|catarraybatchedcopy|reshape_and_cache|store_kvcache|"
       "^memcpy|^memset"},
      {kElementwise, "elementwise_kernel|multi_tensor_apply"},
      {kAttention,
       "attention|attn|fmha|flash_?(?:fwd|bwd)|sdpa|batch(?:prefill|decode)|"
       "^bwd_kernel_d[kq]|^bwd_preprocess|(?:^|[^a-z])mla[^a-z]"},
      {kConvolution,
       "conv(?:[^e]|$)|fprop|dgrad|wgrad|scudnn|[hs]\\d+cudnn|winograd|implicit_?gemm|"
       "^igemm_(?:fwd|bwd|wrw)|im2(?:d2)?col|col2im|cask_cudnn"},
      {kGemm,
       "(?:^|[^b]|[^f]b)gemm|gemv|^cijk_|^nvjet|matmul|^bmm_|splitk|marlin|fused_moe_kernel|fmoe|^"
       "dot_kernel"},
      {kNormalisation,
       "(?:layer|rms|batch|group|instance|l2)_?norm|bn_(?:fw|bw)|softmax|"
       "rowwisemoments|gammabeta"},
      {kReduction, "reduce|reduction|pool(?:[^e]|$)|argmax|devicescan|cumsum|nll_?loss"},
      {kElementwise,
       "elementwise|pointwise|act_and_mul|silu|gelu|relu|rotary|rope|dropout|quant|"
       "subtensorop|optensor|^loop_\\w+_fusion|^wrapped_|eigenmetakernel"},
  }};
  const auto* rule = std::ranges::find_if(
      kRules, [&](const KernelRule& one) { return RE2::PartialMatch(lower, one.words); });
  return rule != kRules.end() ? rule->work_class : kOther;
}

}  // namespace

KernelType KernelTypeOf(std::string_view name) {
  // CUTLASS names a kernel after its instruction, and Tensile marks AMD's XF32 with "MX".
  static const RE2 kTf32("tf32|tensorop_s1688[a-z]+_(?:optimized|analytic|\\d)|^cijk_\\w{9}_s_mx_");
  const std::string lower = Lowered(name);
  return {KernelClassOf(lower), RE2::PartialMatch(lower, kTf32)};
}

}  // namespace loopscope::inline formats
