#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/busy_time.h"

namespace loopscope::inline analysis {

/// Weighted spans of time, which may overlap. It answers how much of them lies in each of a series
/// of windows, in one sweep.
class TimeMeasure {
 public:
  /// In any order, and before the first `Take`.
  void Add(TimeSpan span, double weight) {
    if (span.length() <= 0) return;
    edges_.push_back({span.begin, weight, 1});
    edges_.push_back({span.end, -weight, -1});
  }
  bool empty() const { return edges_.empty(); }

  /// The weighted time from the previous call's `time` to this one's. Times must not decrease.
  double Take(int64_t time) {
    if (!std::exchange(is_sorted_, true) && !std::ranges::is_sorted(edges_, {}, &Edge::time))
      std::ranges::sort(edges_, {}, &Edge::time);
    double taken = 0;
    const auto advance = [&](int64_t to) {
      if (open_ > 0) taken += weight_ * static_cast<double>(to - now_);
      now_ = to;
    };
    for (; next_ < edges_.size() && edges_[next_].time <= time; ++next_) {
      advance(edges_[next_].time);
      weight_ += edges_[next_].weight;
      open_ += edges_[next_].opens;
    }
    advance(time);
    return taken;
  }

 private:
  struct Edge {
    int64_t time = 0;
    double weight = 0;
    int opens = 0;  // Counted apart, since the weights may not cancel exactly.
  };

  std::vector<Edge> edges_;
  bool is_sorted_ = false;
  size_t next_ = 0;
  int64_t now_ = 0;
  double weight_ = 0;
  int open_ = 0;
};

}  // namespace loopscope::inline analysis
