#pragma once

#include <onnxruntime_c_api.h>

#include <filesystem>
#include <string>

namespace loopscope::onnxruntime_backend {

/// The user's own ONNX Runtime, which stays loaded.
struct RuntimeLibrary {
  std::filesystem::path path;
  std::string version;
  const OrtApi* api = nullptr;
};

/// Loads the library that `LOOPSCOPE_ONNXRUNTIME` names, or else that of the active Python
/// environment, or else the system's. It throws an input error that says what is wrong.
RuntimeLibrary LoadRuntimeLibrary();

}  // namespace loopscope::onnxruntime_backend
