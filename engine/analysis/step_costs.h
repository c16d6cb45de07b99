#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope {

/// The self time of one kind of call, step by step.
struct StepCost {
  SliceId example = kNoSlice;  ///< None for a row of a report without start times.
  std::string name;
  std::string shape;
  bool is_on_gpu = false;
  SliceId launcher = kNoSlice;  ///< On a GPU, an example of the operator that launches it.
  int64_t calls = 0;
  int64_t total_ns = 0;
  /// In the steps that are sampled for tests. A step may come several times, or never.
  std::vector<std::pair<int32_t, int64_t>> by_sample;
};

/// One side of a comparison. Calls are of one kind if they have one name, shape and frame; and on a
/// GPU, if their operators have too.
struct StepCosts {
  /// A test takes an even sample of at most this many steps.
  static constexpr size_t kMostSamples = 1000;

  StepCosts(const Analysis& analysis, bool with_shapes);

  std::vector<StepCost> costs;
  std::vector<int32_t> of_slice;  ///< An index into those, or -1.
  /// The wall time of each step of the job: of the slowest of its ranks.
  std::vector<int64_t> turns;
  std::vector<double> sampled_steps;  ///< Some of those.
};

}  // namespace loopscope
