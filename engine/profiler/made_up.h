#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string_view>

#include "runtime/ndarray.h"

namespace loopscope::inline profiler {

/// Seeded values that keep a run realistic. Overflow, NaN and denormals change how long code
/// takes, and a wild index ends the run.
class MadeUpData {
 public:
  /// `index_limit` is the smallest extent that the program indexes with data.
  MadeUpData(uint64_t seed, std::optional<int64_t> index_limit)
      : random_(seed), index_limit_(index_limit) {}

  /// The first input is taken to be the data, and other float tensors to be weights.
  void Fill(const NDArrayNode& tensor, std::string_view name, bool is_first);

 private:
  double Uniform(double low, double high);

  std::mt19937_64 random_;
  std::optional<int64_t> index_limit_;
};

}  // namespace loopscope::inline profiler
