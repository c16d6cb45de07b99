#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// One rank's part in a collective. The slice is of the trace that the rank came from.
struct CollectivePart {
  uint32_t rank = 0;
  SliceId slice = kNoSlice;
  TimeSpan span;  ///< On the rank's own clock.
};

/// One collective, or one send with its receive, on all the loaded ranks that take part.
struct MatchedCollective {
  Collective what;
  std::string step;  ///< A name that the step has on all ranks. It is empty without steps.
  std::vector<CollectivePart> parts;

  /// All ranks finish a collective together, so the one with the shortest part came last, and each
  /// other one waited for as long as it took more. That needs no common clock.
  const CollectivePart& last() const;
  bool is_transfer() const { return what.peer.has_value(); }
};

/// Finds the parts of each collective among the ranks of one trace or of several.
class CollectiveMatcher {
 public:
  /// `rank_ids` gives each of the analysis's ranks its index among all that are added.
  void Add(const Analysis& analysis, std::span<const uint32_t> rank_ids);
  /// Those with at least two parts.
  std::vector<MatchedCollective> Matches() const;
  /// How many sends and receives were left out, because the file does not give their peers.
  int64_t unpaired() const { return unpaired_; }

 private:
  using Series = std::tuple<std::string, std::string, std::string>;  // A step, a group, a name.

  std::vector<std::string> LabelSteps(const Analysis& analysis, std::span<const uint32_t> rank_ids);

  std::map<Series, std::map<uint32_t, std::vector<MatchedCollective>>> by_series_and_rank_;
  std::map<std::pair<uint32_t, std::string>, int> steps_seen_;
  int64_t unpaired_ = 0;
};

/// How many of the matches cannot be right, since their parts do not run at the same time whatever
/// the offset between the ranks' clocks. That happens if a recording lacks some collectives.
int64_t CountMismatched(std::span<const MatchedCollective> collectives);

/// Those of the ranks of one trace.
std::vector<MatchedCollective> MatchCollectives(const Analysis& analysis);

/// A link from each part of a collective to the part of the rank that came last.
Links LastToCome(const Analysis& analysis);

}  // namespace loopscope::inline analysis
