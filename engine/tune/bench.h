#pragma once

#include "backend/backend.h"
#include "ir/integer_ops.h"
#include "profiler/inputs.h"
#include "support/progress.h"

namespace loopscope::tune {

/// The arguments on which all the versions of a kernel are checked and timed.
class Bench {
 public:
  /// It runs the original once, with bounds checks if that needs any, for the right results.
  Bench(const Entry& entry, const RunSettings& settings, Backend& backend,
        const Progress& progress);

  const SizeBindings& sizes() const { return sizes_; }
  const PackedFunc& original() const { return original_; }
  int64_t first_run_ns() const { return first_run_ns_; }

  /// Runs a version from the first contents of the buffers, and compares it with the original.
  CheckResult Check(const PackedFunc& version) const;
  /// The median time of enough calls to fill a few milliseconds.
  int64_t Time(const PackedFunc& version) const;

  struct Duel {
    int64_t first_ns = 0;
    int64_t second_ns = 0;
    double ratio = 1;  ///< The median, over the rounds, of the second's time over the first's.
  };
  /// Times both in each round, so that a drift of the machine favours neither.
  Duel Compare(const PackedFunc& first, const PackedFunc& second, int rounds) const;

 private:
  int64_t Call(const PackedFunc& version) const;
  void Reset() const;

  RunInputs inputs_;
  SizeBindings sizes_;
  PackedFunc original_;
  std::vector<std::pair<NDArray, NDArray>> written_;  // Each with its first contents.
  std::vector<NDArray> expected_;
  int64_t first_run_ns_ = 0;
};

}  // namespace loopscope::tune
