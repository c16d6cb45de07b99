#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// The steady steps of a language model's server that have one phase and one number of requests.
struct ServingBatch {
  std::string phase;
  std::optional<int64_t> requests;
  std::vector<SliceId> steps;
  int64_t median_ns = 0;
  double mean_ns = 0;
  std::optional<double> tokens;  ///< In a mean step.

  /// A step's time, divided among all its tokens. A request in decode waits the whole step for one.
  std::optional<double> token_ns() const {
    return tokens > 0 ? std::optional(mean_ns / tokens.value_or(1)) : std::nullopt;
  }
};

/// In order of phase, and then of size.
std::vector<ServingBatch> FindServingBatches(const Analysis& analysis);

}  // namespace loopscope::inline analysis
