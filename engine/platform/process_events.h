#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What is seen of other processes while they run, or in a file that perf wrote of them.

namespace loopscope::platform {

/// The general registers of x86-64, in DWARF's order.
using Registers = std::array<uint64_t, 17>;
inline constexpr size_t kStackPointer = 7;
inline constexpr size_t kProgramCounter = 16;

/// How much of the top of the stack comes with a sample, at most.
inline constexpr size_t kCopiedStackBytes = 8192;

/// Executable memory of a process.
struct Mapping {
  uint64_t begin = 0;
  uint64_t end = 0;
  uint64_t file_offset = 0;
  std::string path;      ///< Or a name in brackets. It is empty for anonymous memory.
  std::string build_id;  ///< Its bytes, if they are known.

  bool operator==(const Mapping&) const = default;
};

struct ThreadOfProcess {
  int32_t pid = 0;
  int32_t tid = 0;

  auto operator<=>(const ThreadOfProcess&) const = default;
};

struct ThreadSample {
  int64_t time = 0;
  ThreadOfProcess thread;
  uint64_t address = 0;
  uint64_t period = 0;
  bool is_in_kernel = false;
  std::optional<Registers> registers;  ///< In user space.
  std::string_view stack;              ///< From the stack pointer up. It lasts only for the call.
  std::vector<uint64_t> call_chain;    ///< In user space, from frame pointers, innermost first.
};

/// Is told of events in order of time.
class ProcessObserver {
 public:
  virtual void Mapped(int64_t time, int32_t pid, Mapping mapping) = 0;
  /// A new thread, or a new process with a copy of its parent's memory.
  virtual void Started(ThreadOfProcess parent, ThreadOfProcess child) = 0;
  /// The process has replaced its program, and has none of its old mappings.
  virtual void Executed(int32_t pid) = 0;
  virtual void Named(ThreadOfProcess thread, std::string_view name) = 0;
  virtual void Sampled(const ThreadSample& sample) = 0;
  virtual void Lost(int64_t count) = 0;

 protected:
  ~ProcessObserver() = default;
};

}  // namespace loopscope::platform
