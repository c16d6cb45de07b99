#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// As NCCL's tests define it: what each link carries in a second, if a collective takes `ns`.
std::optional<double> BusBandwidth(const Collective& collective, int64_t ns);

/// The collectives of one name, size and number of ranks.
struct CollectiveRate {
  Collective what;
  int64_t ns = 0;         ///< Of all parts, on all loaded ranks.
  int64_t median_ns = 0;  ///< Of a collective's shortest part, which has waited least.
  /// Whether ranks are missing, so that even that part may include a wait for them.
  bool may_include_waits = false;
  std::vector<SliceId> slices;
};

/// Of the analysis's range. The longest comes first.
std::vector<CollectiveRate> FindCollectiveRates(const Analysis& analysis);

}  // namespace loopscope::inline analysis
