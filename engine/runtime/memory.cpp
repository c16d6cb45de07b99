#include "runtime/memory.h"

#include <algorithm>
#include <atomic>
#include <new>

#include <utility>
#include "platform/target.h"
#include "runtime/timer.h"
#include "support/error.h"
#include "support/text.h"

namespace loopscope::inline runtime {
namespace {

std::atomic<size_t> bytes_in_use = 0;

Error OutOfMemory(double bytes, std::string_view what, SourcePosition position) {
  return RunError(position,
                  "out of memory: cannot allocate {} for {} (this machine has {}, and the run "
                  "already holds {})",
                  FormatBytes(bytes), what, FormatBytes(platform::MemoryBytes()),
                  FormatBytes(static_cast<double>(bytes_in_use)));
}

std::byte* AllocateOnHost(size_t bytes, std::string_view what, SourcePosition position) {
  const auto wanted = static_cast<double>(bytes);
  void* block = nullptr;
  if (wanted + static_cast<double>(bytes_in_use) <= platform::MemoryBytes()) {
    block = operator new(bytes, std::align_val_t(kTensorAlignment), std::nothrow);
  }
  if (block == nullptr) throw OutOfMemory(wanted, what, position);
  bytes_in_use += bytes;
  return static_cast<std::byte*>(block);
}

void FreeOnHost(std::byte* block, size_t bytes) {
  bytes_in_use -= bytes;
  operator delete(block, std::align_val_t(kTensorAlignment));
}

}  // namespace

size_t CheckedByteCount(std::span<const int64_t> shape, int element_bytes, std::string_view what,
                        SourcePosition position) {
  double bytes = element_bytes;  // Cannot overflow, and is exact for any size that is accepted.
  for (const int64_t extent : shape) {
    if (extent < 0) throw RunError(position, "{} has the negative extent {}", what, extent);
    bytes *= static_cast<double>(extent);
  }
  if (!(bytes <= platform::MemoryBytes())) throw OutOfMemory(bytes, what, position);
  return static_cast<size_t>(bytes);
}

HostMemory::HostMemory(size_t bytes, std::string_view what, SourcePosition position)
    : MemoryBlock(AllocateOnHost(bytes, what, position), bytes, FreeOnHost) {}

MemoryBlock MemoryPool::Take(size_t bytes) {
  const std::scoped_lock lock(mutex_);
  const auto fit = std::ranges::lower_bound(free_, bytes, {}, &MemoryBlock::size);
  MemoryBlock block;
  if (fit == free_.end()) {
    ++fresh_blocks_;
    block = allocate_(bytes);
  } else {
    block = std::move(*fit);
    free_.erase(fit);
  }
  if (is_logging_) log_.push_back({HostClockNanos(), block.data(), bytes});
  return block;
}

void MemoryPool::StartLog() {
  const std::scoped_lock lock(mutex_);
  is_logging_ = true;
}

std::vector<MemoryPool::Event> MemoryPool::EndLog() {
  const std::scoped_lock lock(mutex_);
  is_logging_ = false;
  return std::exchange(log_, {});
}

void MemoryPool::Return(MemoryBlock block) {
  const std::scoped_lock lock(mutex_);
  if (is_logging_) log_.push_back({HostClockNanos(), block.data()});
  const auto place = std::ranges::lower_bound(free_, block.size(), {}, &MemoryBlock::size);
  free_.insert(place, std::move(block));
}

}  // namespace loopscope::inline runtime
