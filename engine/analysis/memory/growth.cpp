#include "analysis/memory/growth.h"

#include <algorithm>
#include <vector>

#include "analysis/statistics.h"

namespace loopscope::inline analysis {
namespace {

// The median change over `period` steps, and whether nearly every such period has it.
std::pair<int64_t, bool> GrowthOver(std::span<const int64_t> totals, size_t period) {
  constexpr int64_t kLeastLeakBytes = 64 << 10;
  std::vector<int64_t> changes;
  for (size_t step = period; step < totals.size(); ++step)
    changes.push_back(totals[step] - totals[step - period]);
  const int64_t growth = SpreadOf(changes).median;
  // Batches of different sizes may make an occasional step an exception.
  const int64_t steady =
      std::ranges::count_if(changes, [&](int64_t one) { return 2 * one >= growth; });
  const auto whole = static_cast<double>(totals.back() - totals.front());
  return {growth, growth >= kLeastLeakBytes && 5 * steady >= 4 * std::ssize(changes) &&
                      2 * whole * static_cast<double>(period) >=
                          static_cast<double>(growth) * static_cast<double>(changes.size())};
}

}  // namespace

MemoryGrowth GrowthOf(std::span<const int64_t> totals) {
  constexpr size_t kFewestSteps = 3;
  constexpr size_t kFewestPeriods = 3;
  constexpr size_t kLongestPeriod = 64;
  if (totals.size() < kFewestSteps) return {};
  const auto [in_a_step, is_leaking] = GrowthOver(totals, 1);
  // With gradient accumulation, only one step in several may leak.
  for (size_t period = 2;
       !is_leaking && period <= kLongestPeriod && kFewestPeriods * period < totals.size();
       ++period) {
    if (const auto [growth, is_steady] = GrowthOver(totals, period); is_steady)
      return {growth / static_cast<int64_t>(period), true};
  }
  return {in_a_step, is_leaking};
}

}  // namespace loopscope::inline analysis
