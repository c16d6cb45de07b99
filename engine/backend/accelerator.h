#pragma once

#include <functional>

#include "backend/backend.h"
#include "runtime/ndarray.h"

namespace loopscope::inline backend {

/// One launch, as it was made.
struct DeviceLaunch {
  const DeviceFunction* function = nullptr;  ///< Valid while its kernel's code is.
  std::array<int64_t, 3> grid{};

  friend bool operator==(const DeviceLaunch&, const DeviceLaunch&) = default;
};

/// Times what a stream does between two points in its queue.
class DeviceTimerNode : public TimerNode {
 public:
  virtual int stream() const = 0;
  /// Those that were queued between `Start` and `Stop`.
  virtual std::span<const DeviceLaunch> launches() const = 0;

  LOOPSCOPE_BASE_OBJECT("runtime.DeviceTimerNode", DeviceTimerNode, TimerNode);
};

/// Captured work, which one call queues again. It keeps the memory that was taken during capture.
class DeviceGraph {
 public:
  virtual ~DeviceGraph() = default;

  /// Returns a stopped timer for each that stopped during the capture, in that order. They can be
  /// read only until the next launch.
  virtual std::vector<Timer> Launch() = 0;
};

/// Returns what `allocate` does. If memory runs out, the error says what it was for.
template <class Allocate>
decltype(auto) AllocatingFor(std::string_view purpose, const Allocate& allocate) {
  try {
    return allocate();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kRun) throw;
    throw RunError({}, "{} for {}", error.message(), purpose);
  }
}

/// A backend with memory of its own. Its kernels take tensors in that memory and only queue their
/// work, as its copies do; the config's `sync` waits for the queue, and its timers are
/// `DeviceTimerNode`s. Only one thread may use it.
///
/// A kernel with `Checks::kOn` waits for each launch, so that a fault has a name.
class Accelerator : public Backend {
 public:
  /// Such as "NVIDIA H100 (sm_90)".
  virtual std::string DeviceTitle() const = 0;

  /// For tensors that kernels pass on. A block may be taken again while earlier work on it is still
  /// queued, since the queue keeps its order.
  virtual std::shared_ptr<MemoryPool> pool() const = 0;
  /// For tensors that should not hold those blocks.
  virtual std::shared_ptr<MemoryPool> NewPool() const = 0;

  /// One of the two is on the host, and must not be read or changed until `sync`.
  virtual void Copy(const NDArray& from, const NDArray& to) = 0;

  /// Calls `work`, whose kernels are captured and do not run. It may not copy or wait.
  virtual std::unique_ptr<DeviceGraph> Capture(const std::function<void()>& work) = 0;

  /// Says why the device cannot make a call with these arguments, whose tensors may be anywhere.
  using SizeCheck = std::function<std::optional<std::string>(PackedArgs)>;
  /// For a kernel that it does not refuse, but whose symbolic sizes may pass a limit. Otherwise
  /// null.
  virtual SizeCheck CheckOfSizes(const PrimFunc& /*kernel*/) { return nullptr; }

  Accelerator* AsAccelerator() final { return this; }

  /// A copy of a tensor, which is whole when this returns.
  NDArray Upload(const NDArray& tensor, std::shared_ptr<MemoryPool> into);
  NDArray Download(const NDArray& tensor);
  /// `code` for a caller whose tensors are on the host: it copies them in and out, and waits.
  PackedFunc OnHostTensors(const PrimFunc& kernel, PackedFunc code);
};

}  // namespace loopscope::inline backend
