#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backend/backend.h"
#include "record/kernel_record.h"
#include "trace/sample_table.h"

namespace loopscope::inline profiler {

/// Takes the samples of a run as they come, without locking or allocating.
///
/// Of a sample's stack it keeps one return address: that of the call from generated code which led
/// to a maths function, `memset` or `memcpy`. Any other sample outside generated code, as of a
/// thread that is waiting, is kept without a stack and counts for no loop.
class SampleLog {
 public:
  /// How much of the top of the stack `Add` wants. The maths functions' frames are smaller.
  static constexpr size_t kStackWords = 32;
  /// So many make a saved run 40 MB larger. Any more count as lost.
  static constexpr size_t kCapacity = size_t{1} << 20;

  /// `kernels` has the address map of each.
  explicit SampleLog(std::span<const std::vector<AddressRange>> kernels,
                     size_t capacity = kCapacity);

  /// These two are safe in a signal handler, and on several threads at once. The time is on the
  /// host's clock.
  void Add(int64_t time, pid_t thread, uintptr_t pc, std::span<const uintptr_t> stack);
  void AddLost(int64_t count) { lost_ += count; }
  /// Sets the time that each later sample stands for.
  void SetPeriod(int64_t nanos) { period_ = nanos; }
  /// Forgets all samples. No sampler may be running.
  void Clear();

  bool has_code() const { return !instructions_.empty(); }
  /// How many count for the kernels: those in generated code, under it, or in the maths library.
  int64_t total() const { return total_; }
  int64_t in_maths_alone() const { return in_maths_alone_; }
  /// The largest share of `total` that one kernel has.
  double BusiestShare() const;

  /// The times of the table count from `origin`. Its threads are `workers`, in that order.
  SampleTable Table(int64_t origin, std::span<const pid_t> workers) const;
  /// For each kernel, the instructions that have samples.
  std::vector<std::vector<SampledInstruction>> SampledCode() const;

 private:
  struct Entry {
    int64_t time;
    uintptr_t pc;
    uintptr_t caller;  // 0 if there is none.
    pid_t thread;
    int32_t period;
  };
  struct Instruction {
    uintptr_t begin;
    uintptr_t end;
    size_t kernel;
    size_t row;
    bool is_call;
    bool only_counts;
  };
  struct Library {
    uintptr_t begin = 0;
    uintptr_t end = 0;

    bool Holds(uintptr_t address) const { return address >= begin && address < end; }
  };

  static Library FindLibrary(std::string_view name);
  bool IsInMaths(uintptr_t pc) const { return maths_.Holds(pc) || vector_maths_.Holds(pc); }
  const Instruction* At(uintptr_t address) const;
  const Instruction* Interrupted(uintptr_t pc) const;
  const Instruction* CallerOf(uintptr_t pc, std::span<const uintptr_t> stack) const;
  std::span<const Entry> entries() const {
    return {entries_.get(), std::min<size_t>(added_, capacity_)};
  }

  std::vector<std::atomic<int64_t>> by_kernel_;
  std::vector<Instruction> instructions_;  // In order of address.
  size_t capacity_;
  std::unique_ptr<Entry[]> entries_;  // It is not initialised, so unused pages take no memory.
  std::atomic<size_t> added_ = 0;
  std::atomic<int64_t> lost_ = 0;
  std::atomic<int64_t> period_ = 1;
  Library maths_ = FindLibrary("/libm.so");
  Library vector_maths_ = FindLibrary("/libmvec.so");
  Library c_library_ = FindLibrary("/libc.so");
  std::atomic<int64_t> total_ = 0;
  std::atomic<int64_t> in_maths_alone_ = 0;
};

}  // namespace loopscope::inline profiler
