#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// The self time of one kind of call, step by step and on a mean device.
struct StepCost {
  struct InSample {
    int32_t sample = 0;
    float calls = 0;
    double ns = 0;
  };

  SliceId example = kNoSlice;  ///< None for a row of a report without start times.
  std::string name;
  std::string shape;
  bool is_on_gpu = false;
  SliceId launcher = kNoSlice;  ///< On a GPU, an example of the operator that launches it.
  double calls = 0;
  double total_ns = 0;
  /// Its part in the samples of `StepCosts`. A sample may come several times, or never.
  std::vector<InSample> by_sample;
};

/// One side of a comparison. Calls are of one kind if they have one name, shape and frame; and on a
/// GPU, if their operators have too.
struct StepCosts {
  /// Beyond this many steps, a sample is the sum of several in a row. Taking every fourth step
  /// instead could miss a stall that comes in every fourth.
  static constexpr size_t kMaxSamples = 1000;

  StepCosts(const Analysis& analysis, bool with_shapes);

  std::vector<StepCost> costs;
  std::vector<int32_t> of_slice;  ///< An index into those, or -1.
  /// The wall time of each step of the job: of the slowest of its ranks.
  std::vector<int64_t> turns;
  size_t samples = 0;
  double steps_in_sample = 1;  ///< Of all ranks.
  bool omits_background_threads = false;
};

}  // namespace loopscope::inline analysis
