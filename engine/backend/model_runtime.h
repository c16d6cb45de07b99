#pragma once

#include <filesystem>

#include "backend/backend.h"

namespace loopscope::inline backend {

/// A model that another engine has loaded, with its inputs. What that engine reports is an error.
class ModelSession {
 public:
  virtual ~ModelSession() = default;

  virtual void Run() = 0;
  /// Copies of those of the last run.
  virtual std::vector<NDArray> Results() const = 0;
  /// Turns the engine's profiler off for good, and returns the trace that it wrote.
  virtual std::filesystem::path EndProfiling() = 0;
  /// What the user should know about how it was loaded.
  virtual std::vector<std::string> Notes() const = 0;
};

/// A backend that runs a whole ONNX model on an engine of its own, and takes no single kernel.
class ModelRuntime : public Backend {
 public:
  struct Request {
    std::filesystem::path path;
    std::string_view bytes;  ///< If the model is not the plain file at `path`.
    std::vector<std::pair<std::string, NDArray>> inputs;
    std::vector<std::string> outputs;
    int threads = 1;
    std::filesystem::path profile_folder;
  };

  /// The session starts with the engine's profiler on.
  virtual std::unique_ptr<ModelSession> Open(const Request& request) = 0;
  virtual std::string Version() const = 0;
  virtual std::filesystem::path LibraryPath() const = 0;

  std::optional<std::string> Refusal(const PrimFunc& /*kernel*/) final {
    return "it runs only whole ONNX models";
  }
  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks /*checks*/) final {
    throw MisuseError("an engine for models cannot compile {}", kernel->name);
  }
};

}  // namespace loopscope::inline backend
