#pragma once

#include <string_view>

// The little that must be known about producers while events are still being read, because it
// decides what is kept.

namespace loopscope::inline formats {

/// Whether a flow only draws a launch that the correlation ids of its two slices give as well.
inline bool RepeatsLaunch(std::string_view category, std::string_view name) {
  return category == "ac2g" || category == "async_cpu_to_gpu" ||
         (category == "async" && name == "launch");
}

/// ONNX Runtime's kernels give the name of their node in place of a correlation id.
inline bool IsCorrelatedByName(std::string_view category) { return category == "Node"; }

/// PyTorch's record of an allocation or a free, whose totals are drawn as counters.
inline constexpr std::string_view kAllocatorEventName = "[memory]";

}  // namespace loopscope::inline formats
