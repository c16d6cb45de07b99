#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backend/backend.h"
#include "platform/libraries.h"
#include "platform/sampler.h"
#include "record/kernel_record.h"
#include "trace/sample_table.h"

namespace loopscope::inline profiler {

/// Takes the samples of a run as they come, without locking or allocating.
///
/// Of a sample's stack it keeps one return address: that of the call from generated code which led
/// to a maths function, `memset` or `memcpy`. Any other sample outside generated code, as of a
/// thread that is waiting, is kept without a stack and counts for no loop.
class SampleLog final : public platform::SampleSink {
 public:
  /// So many make a saved run 40 MB larger. Any more count as lost.
  static constexpr size_t kCapacity = size_t{1} << 20;

  /// `kernels` has the address map of each.
  explicit SampleLog(std::span<const std::vector<AddressRange>> kernels,
                     size_t capacity = kCapacity);

  /// These two are safe in a signal handler, and on several threads at once. The time is on the
  /// host's clock.
  void Add(int64_t time, platform::ThreadId thread, uintptr_t pc,
           std::span<const uintptr_t> stack) override;
  void AddLost(int64_t count) override { lost_ += count; }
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
  SampleTable Table(int64_t origin, std::span<const platform::ThreadId> workers) const;
  /// For each kernel, the instructions that have samples.
  std::vector<std::vector<SampledInstruction>> SampledCode() const;

 private:
  struct Entry {
    int64_t time;
    uintptr_t pc;
    uintptr_t caller;  // 0 if there is none.
    platform::ThreadId thread;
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
  platform::CodeRange maths_ = platform::CodeOfLibrary("/libm.so");
  platform::CodeRange vector_maths_ = platform::CodeOfLibrary("/libmvec.so");
  platform::CodeRange c_library_ = platform::CodeOfLibrary("/libc.so");
  std::atomic<int64_t> total_ = 0;
  std::atomic<int64_t> in_maths_alone_ = 0;
};

}  // namespace loopscope::inline profiler
