#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "backend/backend.h"

namespace loopscope::inline backend {

/// Those that come with Loopscope, beside `reference`.
inline constexpr std::array kCpuBackends{"llvm", "onednn", "ruy"};
/// In place of a list of backends: for each kernel, the fastest of those.
inline constexpr const char* kAutoBackend = "auto";

/// The backend that runs a whole model on ONNX Runtime.
inline constexpr const char* kRuntimeBackend = "onnxruntime";

struct BackendStatus {
  std::string id;
  Backend* backend = nullptr;  ///< Null if it cannot be used.
  std::string reason;          ///< Why not.
  Backend* loaded = nullptr;   ///< Even if it cannot be used.
};

/// Finds backends by id. `reference` is built in; any other is the plugin `libbackend_<id>.so`,
/// which is loaded on first request and never unloaded.
class BackendLoader {
 public:
  /// Looks in the folders of `LOOPSCOPE_BACKEND_PATH` if that is set, else in `backends/` beside
  /// the engine's library.
  BackendLoader();
  explicit BackendLoader(std::vector<std::filesystem::path> folders);

  /// Adds and initialises a backend that is not a plugin.
  BackendStatus Add(std::unique_ptr<Backend> backend);

  /// A plugin that is missing or fails gives a status with the reason, not an error.
  BackendStatus Load(const std::string& id);

  /// The backends that come with Loopscope, present or not, and any other plugin that is found.
  std::vector<std::string> Ids() const;

  Backend& reference() { return *statuses_.front().backend; }

 private:
  std::unique_ptr<Backend> OpenPlugin(const std::string& id) const;

  std::vector<std::filesystem::path> folders_;
  std::vector<std::unique_ptr<Backend>> owned_;
  std::vector<BackendStatus> statuses_;
};

}  // namespace loopscope::inline backend
