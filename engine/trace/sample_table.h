#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace loopscope::inline trace {

/// An index into `SampleTable::Stacks`.
using StackId = int32_t;
inline constexpr StackId kNoStack = -1;

/// Where each thread was when a sampler interrupted it: a row for each sample, in order of time.
///
/// It holds only addresses. Whoever made the samples supplies their meaning, as a run does with the
/// addresses of its kernels' instructions.
struct SampleTable {
  struct Thread {
    int64_t pid = 0;
    int64_t tid = 0;
    std::string name;
  };
  /// A tree in columns, so that stacks share their outer calls. A node is one return address, and
  /// comes after the node of its caller.
  struct Stacks {
    std::vector<uint64_t> return_address;
    std::vector<StackId> caller;
  };

  /// Nanoseconds on the clock of the trace's slices, before the user has moved their file.
  std::vector<int64_t> time;
  std::vector<uint32_t> thread;   ///< An index into `threads`.
  std::vector<uint64_t> address;  ///< The program counter.
  std::vector<StackId> stack;     ///< The innermost known call that led there, or `kNoStack`.
  std::vector<int64_t> period;    ///< The nanoseconds of its thread's time that it stands for.

  std::vector<Thread> threads;
  Stacks stacks;
  int64_t lost = 0;  ///< Samples that were due, but are not in the table.

  size_t size() const { return time.size(); }
  /// The first row at or after `begin`, and the first at or after `end`.
  std::pair<size_t, size_t> RowsBetween(int64_t begin, int64_t end) const;
  /// The return addresses of a sample, innermost first.
  std::vector<uint64_t> CallersOf(size_t row) const;
  /// Says what is wrong with a table that was read from a file, if anything is.
  std::optional<std::string> Damage() const;
};

/// Takes samples in any order, since each thread or processor has a buffer of its own.
class SampleTableBuilder {
 public:
  struct Sample {
    int64_t time = 0;
    uint32_t thread = 0;  ///< From `AddThread`.
    uint64_t address = 0;
    StackId stack = kNoStack;  ///< From `AddStack`.
    int64_t period = 0;
  };

  /// A thread that is known already keeps its index and its name.
  uint32_t AddThread(SampleTable::Thread thread);
  /// Takes return addresses, innermost first.
  StackId AddStack(std::span<const uint64_t> callers);
  void Add(const Sample& sample) { samples_.push_back(sample); }
  void AddLost(int64_t count) { table_.lost += count; }

  SampleTable Finish() &&;

 private:
  SampleTable table_;
  std::vector<Sample> samples_;
  std::map<std::pair<int64_t, int64_t>, uint32_t> threads_;
  struct NodeHash {
    size_t operator()(const std::pair<StackId, uint64_t>& node) const {
      return node.second * 0x9E3779B97F4A7C15 + static_cast<size_t>(node.first);
    }
  };
  std::unordered_map<std::pair<StackId, uint64_t>, StackId, NodeHash> nodes_;
};

}  // namespace loopscope::inline trace
