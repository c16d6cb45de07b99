#pragma once

#include <dlpack/dlpack.h>

#include <string>

namespace loopscope::inline runtime {

using Device = DLDevice;

inline constexpr Device kHostDevice{kDLCPU, 0};

/// The name that a kind of device has in the function registry.
inline std::string DeviceName(DLDeviceType type) {
  if (type == kDLCPU) return "cpu";
  return type == kDLCUDA ? "cuda" : "device" + std::to_string(type);
}

}  // namespace loopscope::inline runtime
