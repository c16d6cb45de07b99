#include "plugins/cuda/nvrtc.h"

#include <nvrtc.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "runtime/timer.h"
#include "support/error.h"

namespace loopscope::cuda_backend {
namespace {

void Require(nvrtcResult status) {
  if (status != NVRTC_SUCCESS) throw RunError({}, "NVRTC: {}", nvrtcGetErrorString(status));
}

std::string Fetch(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, size_t*),
                  nvrtcResult (*get)(nvrtcProgram, char*)) {
  size_t size = 0;
  Require(get_size(program, &size));
  std::string bytes(size, '\0');
  Require(get(program, bytes.data()));
  return bytes;
}

std::string UpToNull(std::string text) {
  text.resize(std::min(text.size(), text.find('\0')));
  return text;
}

}  // namespace

void RequireArchitecture(const std::string& architecture) {
  int count = 0;
  Require(nvrtcGetNumSupportedArchs(&count));
  std::vector<int> numbers(count);
  Require(nvrtcGetSupportedArchs(numbers.data()));
  if (std::ranges::none_of(
          numbers, [&](int number) { return architecture == fmt::format("sm_{}", number); }))
    throw InputError("NVRTC has no architecture {}; it has sm_{}", architecture,
                     fmt::join(numbers, ", sm_"));
}

NvrtcResult CompileWithNvrtc(const std::string& source, const std::string& architecture) {
  const int64_t start = HostClockNanos();
  nvrtcProgram program = nullptr;
  Require(nvrtcCreateProgram(&program, source.c_str(), "kernel.cu", 0, nullptr, nullptr));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            nvrtcDestroyProgram);
  const std::string target = "--gpu-architecture=" + architecture;
  std::vector options{target.c_str(), "--generate-line-info", "--ptxas-options=--verbose",
                      "--disable-warnings"};
  std::pair<int, int> version;
  Require(nvrtcVersion(&version.first, &version.second));
  // A result from NVRTC's own cache would come without the assembler's report.
  if (version >= std::pair(12, 9)) options.push_back("--no-cache");
  const nvrtcResult status =
      nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data());
  const std::string log = UpToNull(Fetch(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog));
  if (status != NVRTC_SUCCESS)
    throw RunError({}, "NVRTC: {}: {}", nvrtcGetErrorString(status), log);
  return {UpToNull(Fetch(program, nvrtcGetPTXSize, nvrtcGetPTX)),
          Fetch(program, nvrtcGetCUBINSize, nvrtcGetCUBIN), log, HostClockNanos() - start};
}

}  // namespace loopscope::cuda_backend
