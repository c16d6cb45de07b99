#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include <optional>
#include "runtime/device.h"
#include "support/source_position.h"

namespace loopscope::inline runtime {

inline constexpr size_t kTensorAlignment = 64;

/// The bytes that a dense array needs. A negative extent, or more than this machine's memory,
/// is a run error that names `what`.
size_t CheckedByteCount(std::span<const int64_t> shape, int element_bytes, std::string_view what,
                        SourcePosition position = {});

/// Uninitialised memory on any device.
class MemoryBlock {
 public:
  using Free = void (*)(std::byte* block, size_t bytes);

  MemoryBlock() = default;
  MemoryBlock(std::byte* block, size_t bytes, Free free) : block_(block, {bytes, free}) {}

  std::byte* data() const { return block_.get(); }
  size_t size() const { return block_ ? block_.get_deleter().bytes : 0; }

 private:
  struct Release {
    void operator()(std::byte* block) const { free(block, bytes); }
    size_t bytes;
    Free free;
  };
  std::unique_ptr<std::byte, Release> block_;
};

/// Aligned for any vector load.
///
/// All blocks together may not exceed the machine's memory. Linux would grant more, and then
/// swap or kill a process when the pages are touched.
class HostMemory : public MemoryBlock {
 public:
  HostMemory() = default;
  explicit HostMemory(size_t bytes, std::string_view what = "a tensor",
                      SourcePosition position = {});
};

/// Gives each request the smallest freed block that holds it. So a program works in a few blocks,
/// which stay in the caches, and when it is run again it touches no new page.
class MemoryPool {
 public:
  using Allocate = MemoryBlock (*)(size_t bytes);

  /// A block that was taken, or with no bytes, returned.
  struct Event {
    int64_t time_ns = 0;
    const std::byte* block = nullptr;
    std::optional<size_t> bytes;
  };

  MemoryPool() = default;
  MemoryPool(Device device, Allocate allocate) : device_(device), allocate_(allocate) {}

  Device device() const { return device_; }
  MemoryBlock Take(size_t bytes);
  void Return(MemoryBlock block);

  void StartLog();
  /// What has happened since `StartLog`.
  std::vector<Event> EndLog();

  /// How many requests could not be met by a block that had been returned.
  size_t fresh_blocks() const { return fresh_blocks_; }

 private:
  Device device_ = kHostDevice;
  Allocate allocate_ = [](size_t bytes) -> MemoryBlock { return HostMemory(bytes); };
  std::mutex mutex_;
  std::vector<MemoryBlock> free_;  // By size, and then the last to be returned first.
  size_t fresh_blocks_ = 0;
  bool is_logging_ = false;
  std::vector<Event> log_;
};

}  // namespace loopscope::inline runtime
