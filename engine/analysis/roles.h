#pragma once

#include <cstdint>
#include <vector>

#include "trace/trace.h"

namespace loopscope {

/// What a slice is, whichever producer wrote it.
enum class SliceRole : uint8_t {
  kOperator,    ///< Work on the host that is none of the next three.
  kAnnotation,  ///< A named range around other work.
  kPython,
  kRuntime,  ///< A call of CUDA's or HIP's runtime.
  kCompute,  ///< This and the next two are on a GPU.
  kCopy,
  kCommunication,
  kNoWork,  ///< It repeats another slice, covers the recording, or has no time.
};

constexpr bool IsOnGpu(SliceRole role) {
  return role >= SliceRole::kCompute && role != SliceRole::kNoWork;
}

/// One for each slice.
std::vector<SliceRole> FindRoles(const Trace& trace);

}  // namespace loopscope
