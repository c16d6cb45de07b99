#pragma once

#include <cuda.h>

#include <string_view>

// cuda.h maps most names to those of their current versions, which are the ones to look up.
#define LOOPSCOPE_QUOTED(name) #name
// NOLINTBEGIN(bugprone-macro-parentheses): it declares a member.
#define LOOPSCOPE_DRIVER_CALL(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(Find(LOOPSCOPE_QUOTED(name)))
// NOLINTEND(bugprone-macro-parentheses)

namespace loopscope::cuda_backend {

/// Every call that is made of the driver. Its library is opened by name, so that the plugin loads
/// on a machine that has none.
struct Driver {
  /// Without a driver, or with one that is older than the toolkit, this is an input error.
  static void RequireVersion();
  static const Driver& Get();
  static void* Find(const char* name);

  LOOPSCOPE_DRIVER_CALL(cuInit);
  LOOPSCOPE_DRIVER_CALL(cuGetErrorName);
  LOOPSCOPE_DRIVER_CALL(cuGetErrorString);
  LOOPSCOPE_DRIVER_CALL(cuDeviceGet);
  LOOPSCOPE_DRIVER_CALL(cuDeviceGetName);
  LOOPSCOPE_DRIVER_CALL(cuDeviceGetAttribute);
  LOOPSCOPE_DRIVER_CALL(cuDevicePrimaryCtxRetain);
  LOOPSCOPE_DRIVER_CALL(cuCtxSetCurrent);

  LOOPSCOPE_DRIVER_CALL(cuMemAlloc);
  LOOPSCOPE_DRIVER_CALL(cuMemFree);
  LOOPSCOPE_DRIVER_CALL(cuMemcpyHtoDAsync);
  LOOPSCOPE_DRIVER_CALL(cuMemcpyDtoHAsync);

  LOOPSCOPE_DRIVER_CALL(cuModuleLoadData);
  LOOPSCOPE_DRIVER_CALL(cuModuleUnload);
  LOOPSCOPE_DRIVER_CALL(cuModuleGetFunction);
  LOOPSCOPE_DRIVER_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor);
  LOOPSCOPE_DRIVER_CALL(cuLaunchKernel);

  LOOPSCOPE_DRIVER_CALL(cuStreamCreate);
  LOOPSCOPE_DRIVER_CALL(cuStreamDestroy);
  LOOPSCOPE_DRIVER_CALL(cuStreamSynchronize);
  LOOPSCOPE_DRIVER_CALL(cuEventCreate);
  LOOPSCOPE_DRIVER_CALL(cuEventDestroy);
  LOOPSCOPE_DRIVER_CALL(cuEventRecordWithFlags);
  LOOPSCOPE_DRIVER_CALL(cuEventQuery);
  LOOPSCOPE_DRIVER_CALL(cuEventElapsedTime);

  LOOPSCOPE_DRIVER_CALL(cuStreamBeginCapture);
  LOOPSCOPE_DRIVER_CALL(cuStreamEndCapture);
  LOOPSCOPE_DRIVER_CALL(cuGraphInstantiateWithFlags);
  LOOPSCOPE_DRIVER_CALL(cuGraphLaunch);
  LOOPSCOPE_DRIVER_CALL(cuGraphDestroy);
  LOOPSCOPE_DRIVER_CALL(cuGraphExecDestroy);
};

/// A run error with CUDA's own message, "while" `doing` `subject`.
[[noreturn]] void ThrowFailure(CUresult status, std::string_view doing, std::string_view subject);

inline void Check(CUresult status, std::string_view doing, std::string_view subject = "") {
  if (status != CUDA_SUCCESS) [[unlikely]]
    ThrowFailure(status, doing, subject);
}

}  // namespace loopscope::cuda_backend
