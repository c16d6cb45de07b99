#include "plugins/cuda/driver.h"

#include <dlfcn.h>

#include "support/error.h"

namespace loopscope::cuda_backend {

void* Driver::Find(const char* name) {
  void* library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw InputError("there is no NVIDIA driver: {}", dlerror());
  void* function = dlsym(library, name);
  if (function == nullptr) throw InputError("the NVIDIA driver is too old: it has no {}", name);
  return function;
}

void Driver::RequireVersion() {
  constexpr int kMajor = 1000;
  int version = 0;
  reinterpret_cast<decltype(&cuDriverGetVersion)>(Find("cuDriverGetVersion"))(&version);
  // The toolkit's stub gives none, and says what it is when it is started.
  if (version != 0 && version / kMajor < CUDA_VERSION / kMajor)
    throw InputError("the NVIDIA driver is for CUDA {}, and this build needs one for CUDA {}",
                     version / kMajor, CUDA_VERSION / kMajor);
}

const Driver& Driver::Get() {
  static const Driver kDriver;
  return kDriver;
}

void ThrowFailure(CUresult status, std::string_view doing, std::string_view subject) {
  const char* name = nullptr;
  const char* text = nullptr;
  Driver::Get().cuGetErrorName(status, &name);
  Driver::Get().cuGetErrorString(status, &text);
  throw RunError({}, "CUDA: {} ({}) while {}{}{}", text != nullptr ? text : "error",
                 name != nullptr ? name : std::to_string(status), doing, subject.empty() ? "" : " ",
                 subject);
}

}  // namespace loopscope::cuda_backend
