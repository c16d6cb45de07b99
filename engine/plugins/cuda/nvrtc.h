#pragma once

#include <cstdint>
#include <string>

namespace loopscope::cuda_backend {

struct NvrtcResult {
  std::string ptx;  ///< With `.loc` lines.
  std::string cubin;
  std::string log;  ///< With the assembler's report on each function.
  int64_t nanos = 0;
};

/// `architecture` is as in "sm_90". One that this NVRTC lacks is an input error.
void RequireArchitecture(const std::string& architecture);

/// It needs no driver.
NvrtcResult CompileWithNvrtc(const std::string& source, const std::string& architecture);

}  // namespace loopscope::cuda_backend
