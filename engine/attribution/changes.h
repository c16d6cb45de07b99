#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "attribution/attribution.h"

// One run against another, of the same program before and after an edit.

namespace loopscope::inline attribution {

/// For each tree node of `after`, the same one in `before`, or `kNoTreeNode`. Ids and lines move
/// with every edit, so a loop is known by its variable and by what is in it and around it.
std::vector<size_t> MatchTreeNodes(const ProgramRecord& before, const ProgramRecord& after);
/// The same for any two records. A recording matches only another recording.
std::vector<size_t> MatchTreeNodes(const Record& before, const Record& after);

struct Change {
  double before_ns = 0;
  double after_ns = 0;
  /// The difference that chance could make: the timers' noise and the sampling error of both runs.
  double noise_ns = 0;

  bool ExceedsNoise() const { return std::abs(after_ns - before_ns) > noise_ns; }
};

/// The change between two times that were both measured.
Change ChangeBetween(const TreeNodeTime& before, const TreeNodeTime& after);

/// For each tree node of `after`; nothing unless both runs measured it, and neither was disturbed.
/// It is empty for two recordings that may be of different amounts of work.
std::vector<std::optional<Change>> CompareTimes(const Record& before,
                                                const Attribution& times_before,
                                                const Record& after,
                                                const Attribution& times_after);

}  // namespace loopscope::inline attribution
