#pragma once

#include <string>

namespace loopscope::cuda_backend {

struct NvrtcResult {
  std::string ptx;  ///< With `.loc` lines.
  std::string log;  ///< With the assembler's report on each function.
};

/// `architecture` is as in "sm_90". One that this NVRTC lacks is an input error. It needs no
/// driver.
NvrtcResult CompileWithNvrtc(const std::string& source, const std::string& architecture);

}  // namespace loopscope::cuda_backend
