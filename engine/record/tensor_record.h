#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "support/source_position.h"

namespace loopscope::inline record {

/// A constant of the program, or a buffer of a kernel as one call left it.
struct TensorRecord {
  FrameId frame = kNoFrame;  ///< Of the constant or the call.
  std::string name;
  std::string dtype;
  std::vector<int64_t> shape;
  bool is_written = false;
  /// Of the finite values.
  double min = 0;
  double max = 0;
  double mean = 0;
  std::vector<int64_t> histogram;  ///< In even steps from `min` to `max`.
  int64_t non_finite = 0;
  /// Row-major. They are never saved, and are null past the limit.
  std::shared_ptr<const std::vector<float>> values;
  /// Set for a weight that is still in its file. It reads the weight and returns the whole record,
  /// and may be called from any thread.
  std::function<TensorRecord()> read;

  /// How many values a program or a run keeps, in all.
  static constexpr int64_t kMaxValues = 64'000'000;
  static constexpr int64_t kMostValues = kMaxValues;  ///< Its name in release 0.1.
};

}  // namespace loopscope::inline record
