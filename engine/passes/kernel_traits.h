#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/module.h"

namespace loopscope::inline passes {

/// What placement and the profiler need to know of a kernel.
struct KernelTraits {
  struct ParamUse {
    bool read = false;
    bool written = false;
  };
  std::vector<ParamUse> params;
  bool uses_float16 = false;
  /// Some extent of a parameter is known only when it runs.
  bool has_dynamic_shape = false;
  /// It does nothing but copy a tensor with its axes in another order.
  bool is_layout_change = false;
  /// The smallest constant extent that is indexed with a value loaded from a tensor; 1 if such an
  /// extent is symbolic. Nothing if loaded values are not used as indices.
  std::optional<int64_t> index_limit;
};

KernelTraits AnalyseKernel(const PrimFunc& kernel);

/// Whether the kernel lacks the promise of `tir.noalias`.
bool ParametersMayOverlap(const PrimFunc& kernel);

/// Whether the kernel has this attribute, and it is true.
bool HasFlag(const PrimFunc& kernel, const char* attribute);

}  // namespace loopscope::inline passes
