#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "backend/backend.h"

namespace loopscope {

/// Counts samples by instruction of generated code. One in a maths function, `memset` or `memcpy`
/// goes to the call that led there. Any other, as of a thread that is waiting, is not counted.
class SampleCounts {
 public:
  /// How much of the top of the stack `Add` wants. The maths functions' frames are smaller.
  static constexpr size_t kStackWords = 32;

  /// `kernels` has the address map of each.
  explicit SampleCounts(std::span<const std::vector<AddressRange>> kernels);

  /// Safe in a signal handler, and on several threads at once.
  void Add(uintptr_t pc, std::span<const uintptr_t> stack);

  bool has_code() const { return !instructions_.empty(); }
  int64_t total() const { return total_; }
  int64_t in_maths_alone() const { return in_maths_alone_; }
  /// For each of the `rows` of a kernel's machine code.
  std::vector<int64_t> OfKernel(size_t kernel, size_t rows) const;

 private:
  struct Instruction {
    uintptr_t begin;
    uintptr_t end;
    size_t kernel;
    size_t row;
    bool is_call;
  };
  struct Library {
    uintptr_t begin = 0;
    uintptr_t end = 0;

    bool Holds(uintptr_t address) const { return address >= begin && address < end; }
  };

  static Library FindLibrary(std::string_view name);
  bool IsInMaths(uintptr_t pc) const { return maths_.Holds(pc) || vector_maths_.Holds(pc); }
  const Instruction* At(uintptr_t address) const;
  const Instruction* CallerOf(uintptr_t pc, std::span<const uintptr_t> stack) const;

  std::vector<Instruction> instructions_;  // In order of address.
  std::vector<std::atomic<int64_t>> counts_;
  Library maths_ = FindLibrary("/libm.so");
  Library vector_maths_ = FindLibrary("/libmvec.so");
  Library c_library_ = FindLibrary("/libc.so");
  std::atomic<int64_t> total_ = 0;
  std::atomic<int64_t> in_maths_alone_ = 0;
};

}  // namespace loopscope
