#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace loopscope::inline trace {

/// A value over time. Each sample holds until the next.
class Counter {
 public:
  struct Sample {
    int64_t time = 0;
    double value = 0;

    friend bool operator==(const Sample&, const Sample&) = default;
  };
  struct Extremes {
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();

    void Widen(const Extremes& other) {
      min = std::min(min, other.min);
      max = std::max(max, other.max);
    }
  };

  void Add(Sample sample) { samples_.push_back(sample); }
  /// Sorts the samples, drops those that repeat the one before, and prepares `Between`.
  void Index();
  /// Only prepares `Between`, for samples that are in order and must keep their places.
  void IndexAsAdded();

  std::span<const Sample> samples() const { return samples_; }
  /// How many samples there are up to and at `time`.
  size_t CountUntil(int64_t time) const;
  /// The index of the sample that holds at `time`, or 0 if that is before the first.
  size_t IndexAt(int64_t time) const { return std::max<size_t>(CountUntil(time), 1) - 1; }
  /// Over the values that hold from `begin` to `end`. There must be a sample by `end`.
  Extremes During(int64_t begin, int64_t end) const {
    return Between(IndexAt(begin), CountUntil(end));
  }
  /// Over samples [first, last), in logarithmic time.
  Extremes Between(size_t first, size_t last) const;

 private:
  std::vector<Sample> samples_;
  std::vector<std::vector<Extremes>> levels_;  // Each entry covers eight of the level below.
};

}  // namespace loopscope::inline trace
