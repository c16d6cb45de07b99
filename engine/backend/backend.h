#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ir/module.h"
#include "object/packed_func.h"
#include "passes/lower.h"
#include "runtime/timer.h"
#include "support/listing.h"

namespace loopscope::inline backend {

/// What a backend is and can do. The names follow the `IConfig` of Samsung's onert.
class BackendConfig {
 public:
  virtual ~BackendConfig() = default;

  virtual std::string id() = 0;
  /// Called once, as soon as the backend is loaded. False makes it unusable.
  virtual bool initialize() = 0;
  /// Why `initialize` answered false.
  virtual std::string reason() const { return "it did not initialise"; }

  /// Without this, the backend gets no layout change.
  virtual bool supportPermutation() = 0;
  /// Without this, it gets no call whose shapes are known only at run time.
  virtual bool supportDynamicTensor() = 0;
  /// Without this, it gets no call that uses float16.
  virtual bool supportFP16() = 0;

  /// A new timer, not yet started, for one call on this backend.
  virtual Timer timer() = 0;
  /// Waits for the backend's work to finish. It follows each call of a serialised run.
  virtual void sync() const {}
};

/// One instruction, at [begin, end), which was generated for `origin`.
struct AddressRange {
  uintptr_t begin = 0;
  uintptr_t end = 0;
  Origin origin;
  size_t row = 0;  ///< In the kernel's last listing.
  bool is_call = false;
  bool only_counts = false;  ///< It steps or tests a loop's counter, and touches no memory.
};

/// Something that the user should know about how a kernel was compiled.
struct CompileNote {
  SourcePosition position;
  std::string message;
};

class CompiledKernel {
 public:
  virtual ~CompiledKernel() = default;

  /// Takes a tensor or a number for each parameter. It stays valid when this object is gone.
  virtual PackedFunc function() const = 0;
  virtual std::vector<CompileNote> Notes() const { return {}; }
  virtual bool is_from_cache() const { return false; }
  /// The rest is worked out on request, so that it adds nothing to compile time. There is a
  /// listing for each pass.
  virtual std::vector<Listing> Listings() const = 0;
  /// In order of address. A kernel without one is not sampled.
  virtual std::vector<AddressRange> AddressMap() const { return {}; }
  virtual std::map<FrameId, LoopFate> LoopFates() const { return {}; }
  /// For each loop that the compiler did not vectorise, the reasons that it gave.
  virtual std::map<FrameId, std::vector<std::string>> WhyNotVectorised() const { return {}; }
  /// On a GPU, in the order of their launches.
  virtual std::vector<DeviceFunction> DeviceFunctions() const { return {}; }
};

/// A kernel as it would run on a GPU.
struct DeviceCode {
  std::vector<Listing> listings;  ///< The last two are its source and its assembly.
  std::vector<DeviceFunction> functions;
};

class Accelerator;
class Library;

class Backend {
 public:
  virtual ~Backend() = default;

  virtual BackendConfig& config() = 0;
  virtual Library* AsLibrary() { return nullptr; }
  virtual Accelerator* AsAccelerator() { return nullptr; }
  /// Why this backend cannot run `kernel`, beyond what its config's flags say; or nothing.
  virtual std::optional<std::string> Refusal(const PrimFunc& /*kernel*/) { return std::nullopt; }
  /// With `Checks::kOn`, a bad index or a zero divisor must end in a run error.
  virtual std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks checks) = 0;

  /// For a device that need not be here, so it may be called though `initialize` has failed.
  virtual DeviceCode CompileAhead(const PrimFunc& /*kernel*/, const std::string& /*architecture*/) {
    throw InputError("{} compiles for no device", config().id());
  }
};

}  // namespace loopscope::inline backend

/// What a plugin called `libbackend_<id>.so` exports. The loader owns the result.
extern "C" loopscope::Backend* loopscope_backend_create();
