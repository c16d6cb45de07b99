#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope {

/// Slices are those of the trace that the rank came from.
struct RankTimes {
  std::string label;
  StepStatistics steps;
  bool has_steps = false;
  TimeSpan median_step;
  double waited_ns = 0;  ///< In each step, in collectives, for a later rank.
  double caused_ns = 0;  ///< In each step, how long the first rank to come waited for this one.
  int64_t times_last = 0;
};

/// One collective, seen from all its ranks. They end together, so the rank with the shortest came
/// last, and each other one waited for as long as it took more. That needs no common clock.
struct CollectiveWait {
  std::string name;
  std::string step;
  int64_t ranks = 0;
  int64_t shortest_ns = 0;
  int64_t longest_wait_ns = 0;
  int64_t mean_wait_ns = 0;  ///< Of the ranks but the last.
  size_t last_rank = 0;
  SliceId longest = kNoSlice;
};

struct RankReport {
  std::vector<RankTimes> ranks;
  /// The rank that kept others waiting longest, or without collectives the one with the longest
  /// steps.
  std::optional<size_t> straggler;
  std::vector<CollectiveWait> collectives;  ///< Longest wait first.
};

/// Takes traces one after another, and keeps only the times of their steps and collectives.
class RankSummary {
 public:
  void Add(const Analysis& analysis);
  RankReport Report() const;

 private:
  struct Part {
    uint32_t rank = 0;
    SliceId slice = kNoSlice;
    int64_t ns = 0;
  };
  struct Collective {
    TimeSpan span;  // On the wall clock, in the first rank that had it.
    std::vector<Part> parts;
  };
  using Series = std::tuple<std::string, std::string, std::string>;  // A step, a group, a name.

  static void Join(std::vector<Collective>& known, const std::vector<Collective>& more,
                   bool by_time);

  std::vector<RankTimes> ranks_;
  std::map<Series, std::vector<Collective>> collectives_;
};

}  // namespace loopscope
