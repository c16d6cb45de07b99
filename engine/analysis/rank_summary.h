#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/collective_matcher.h"
#include "analysis/step_habits.h"

namespace loopscope::inline analysis {

/// One cell of the map of ranks by steps.
struct RankStep {
  std::string name;  ///< The same step has the same name on all ranks.
  SliceId slice = kNoSlice;
  TimeSpan span;
  /// How long it kept others waiting, less how long it waited itself. There is none if it shares no
  /// collective with another rank in this step.
  std::optional<double> own_delay_ns;
};

/// Slices are those of the trace that the rank came from.
struct RankTimes {
  std::string label;
  StepStatistics steps;
  bool has_steps = false;
  TimeSpan median_step;
  /// The quartiles of a step's time outside exposed communication, and so outside any wait.
  int64_t low_own_ns = 0;
  int64_t high_own_ns = 0;
  double waited_ns = 0;  ///< In each step, in collectives, for a later rank.
  double caused_ns = 0;  ///< In each step, how long the rank that waited most for this one did.
  int64_t times_last = 0;
  int64_t collectives = 0;  ///< How many it takes part in.
  std::vector<RankStep> each_step;
  std::optional<int64_t> number;
};

/// One collective, seen from all its ranks.
struct CollectiveWait {
  std::string name;
  std::string step;
  int64_t ranks = 0;
  int64_t shortest_ns = 0;
  int64_t longest_wait_ns = 0;
  int64_t mean_wait_ns = 0;  ///< Of the ranks but the last.
  size_t last_rank = 0;
  SliceId longest = kNoSlice;
  std::optional<int64_t> bytes;
  /// As NCCL's tests define it, over the shortest part. It is a lower bound if ranks are missing.
  std::optional<double> bus_bytes_per_second;
};

struct RankReport {
  std::vector<RankTimes> ranks;
  /// The rank that stands out for keeping others waiting, or without collectives for its long
  /// steps.
  std::optional<size_t> straggler;
  std::vector<size_t> as_slow;  ///< Others that stand out together with it.
  double delay_ns = 0;          ///< By how much it lengthens a step.
  /// In a step of a mean rank, what the collectives take on the ranks that do not have to wait.
  double transfer_ns = 0;
  std::optional<Excess> difference;         ///< What the straggler does that the others do not.
  std::vector<CollectiveWait> collectives;  ///< Longest wait first.
  std::optional<int64_t> world_size;
  int64_t unpaired = 0;    ///< Sends and receives whose peers are not known.
  int64_t mismatched = 0;  ///< As `CountMismatched` gives it.

  bool IsSlow(size_t rank) const {
    return rank == straggler || std::ranges::count(as_slow, rank) > 0;
  }
  bool is_partial() const { return world_size > std::ssize(ranks); }
};

/// Takes traces one after another, and keeps only the times of their steps and collectives.
class RankSummary {
 public:
  void Add(const Analysis& analysis);
  /// The same, for a caller that has explained the idle time of all the analysis's steps already.
  void Add(const Analysis& analysis, const IdleTime& idle);
  RankReport Report() const;

 private:
  struct Rank {
    TraceRank identity;
    bool has_steps = false;
    std::vector<TraceStep> steps;
    Habits habits;
    std::vector<RankStep> each_step;
    std::map<std::string, int> names_seen;
  };

  std::optional<Excess> DifferenceOf(const RankReport& report) const;

  std::vector<Rank> ranks_;
  CollectiveMatcher matcher_;
};

}  // namespace loopscope::inline analysis
