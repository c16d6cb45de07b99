#include "plugins/cuda/nvrtc.h"

#include <dlfcn.h>
#include <nvrtc.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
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

std::pair<int, int> NvrtcVersion() {
  std::pair<int, int> version;
  Require(nvrtcVersion(&version.first, &version.second));
  return version;
}

// NVRTC opens its builtins by name, and has no search path of its own. It finds them only if the
// system's loader knows the toolkit's folder, or if they are loaded already. If they are not beside
// NVRTC, that search is left to find them.
void PreloadBuiltins() {
  Dl_info nvrtc{};
  if (dladdr(reinterpret_cast<const void*>(&nvrtcVersion), &nvrtc) == 0) return;
  std::error_code ignored;
  const auto [major, minor] = NvrtcVersion();
  const std::filesystem::path builtins =
      std::filesystem::canonical(nvrtc.dli_fname, ignored).parent_path() /
      fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
  dlopen(builtins.c_str(), RTLD_LAZY | RTLD_LOCAL);
}

// One run of NVRTC, whether it succeeded or not.
class Compilation {
 public:
  Compilation(const std::string& source, const std::string& architecture, bool with_report) {
    const std::string target = "--gpu-architecture=" + architecture;
    std::vector options{target.c_str(), "--generate-line-info", "--disable-warnings"};
    if (with_report) options.push_back("--ptxas-options=--verbose");
    // A result from NVRTC's own cache would come without the assembler's report.
    if (NvrtcVersion() >= std::pair(12, 9)) options.push_back("--no-cache");
    Require(nvrtcCreateProgram(&program_, source.c_str(), "kernel.cu", 0, nullptr, nullptr));
    status_ = nvrtcCompileProgram(program_, static_cast<int>(options.size()), options.data());
  }
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation() { nvrtcDestroyProgram(&program_); }

  nvrtcResult status() const { return status_; }
  std::string Log() const {
    return UpToNull(Fetch(program_, nvrtcGetProgramLogSize, nvrtcGetProgramLog));
  }
  std::string Ptx() const { return UpToNull(Fetch(program_, nvrtcGetPTXSize, nvrtcGetPTX)); }
  std::string Cubin() const { return Fetch(program_, nvrtcGetCUBINSize, nvrtcGetCUBIN); }

 private:
  nvrtcProgram program_ = nullptr;
  nvrtcResult status_ = NVRTC_SUCCESS;
};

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
  static std::once_flag preloaded;
  std::call_once(preloaded, PreloadBuiltins);
  const int64_t start = HostClockNanos();
  const Compilation compiled(source, architecture, true);
  if (compiled.status() != NVRTC_SUCCESS) {
    // The assembler's report takes the place of its errors in the log, so this asks without it.
    const Compilation again(source, architecture, false);
    throw RunError({}, "NVRTC: {}: {}", nvrtcGetErrorString(compiled.status()),
                   (again.status() != NVRTC_SUCCESS ? again : compiled).Log());
  }
  return {compiled.Ptx(), compiled.Cubin(), compiled.Log(), HostClockNanos() - start};
}

}  // namespace loopscope::cuda_backend
