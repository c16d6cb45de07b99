#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "analysis/analysis.h"

// How the calls of one row differ from each other.

namespace loopscope::inline analysis {

/// Slices in order of their duration.
class Durations {
 public:
  Durations() = default;
  Durations(const Trace& trace, std::span<const SliceId> slices);

  struct Call {
    int64_t ns = 0;
    SliceId slice = kNoSlice;

    friend auto operator<=>(const Call&, const Call&) = default;
  };

  bool empty() const { return calls_.empty(); }
  size_t size() const { return calls_.size(); }
  /// The percentile: 0 is the shortest, and 1 the longest. There must be some.
  Call At(double fraction) const;
  /// Those that take at least `from` and less than `to`.
  std::span<const Call> Between(double from, double to) const;

 private:
  std::vector<Call> calls_;
};

/// The edges of up to `bins` bins that hold all the durations. Where those span more than a factor
/// of four, each is wider than the last by one factor, so that both the bulk and the tail show.
std::vector<double> HistogramEdges(int64_t shortest, int64_t longest, int bins);

/// The self time of one name inside two calls.
struct InsideRow {
  std::string name;
  std::array<int64_t, 2> ns{};
  std::array<int64_t, 2> calls{};
  SliceId longest = kNoSlice;  ///< In the first call, or else in the second.
};

/// What is inside two calls, with the work that they launched. The largest excess of the first is
/// first.
std::vector<InsideRow> CompareInsides(const Analysis& analysis, std::array<SliceId, 2> calls);

}  // namespace loopscope::inline analysis
