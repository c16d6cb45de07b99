#include "analysis/efficiency/collective_rates.h"

#include <map>
#include <unordered_map>

#include "analysis/collective_matcher.h"
#include "analysis/statistics.h"

namespace loopscope::inline analysis {

std::optional<double> BusBandwidth(const Collective& collective, int64_t ns) {
  using enum Collective::Pattern;
  const auto ranks = static_cast<double>(collective.group_size.value_or(0));
  const bool is_transfer = collective.pattern >= kSend;
  if (!collective.bytes || ns <= 0 || (!is_transfer && ranks < 2)) return std::nullopt;
  // How many times its size it moves over each link.
  const double factor = is_transfer || collective.pattern == kOther
                            ? 1
                            : (collective.pattern == kAllReduce ? 2 : 1) * (ranks - 1) / ranks;
  return 1e9 * factor * static_cast<double>(*collective.bytes) / static_cast<double>(ns);
}

std::vector<CollectiveRate> FindCollectiveRates(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  struct Shortest {
    int64_t ns = 0;
    int64_t ranks = 1;
  };
  std::unordered_map<SliceId, Shortest> matched;
  for (const MatchedCollective& collective : MatchCollectives(analysis)) {
    for (const CollectivePart& part : collective.parts)
      matched[part.slice] = {collective.last().span.length(), std::ssize(collective.parts)};
  }
  struct Group {
    CollectiveRate rate;
    std::vector<int64_t> alone_ns;
    std::vector<int64_t> matched_ns;
    int64_t ranks = 1;
  };
  std::map<std::tuple<std::string, std::optional<int64_t>, std::optional<int64_t>>, Group> groups;
  for (const Collective& one : trace.meaning.collectives) {
    if (analysis.Kind(one.slice) == SliceKind::kNoWork || !analysis.StartsInRange(one.slice))
      continue;
    const std::string name = PlainName(one.name);
    Group& group = groups[{name, one.bytes, one.group_size}];
    if (group.rate.slices.empty()) {
      group.rate.what = one;
      group.rate.what.name = name;
    }
    group.rate.ns += trace.slices.duration[one.slice];
    group.rate.slices.push_back(one.slice);
    if (const auto known = matched.find(one.slice); known != matched.end()) {
      group.matched_ns.push_back(known->second.ns);
      group.ranks = std::max(group.ranks, known->second.ranks);
    } else {
      group.alone_ns.push_back(trace.slices.duration[one.slice]);
    }
  }
  std::vector<CollectiveRate> rates;
  for (auto& [key, group] : groups) {
    const Collective& what = group.rate.what;
    group.rate.median_ns =
        SpreadOf(group.matched_ns.empty() ? group.alone_ns : group.matched_ns).median;
    group.rate.may_include_waits = group.ranks < (what.peer ? 2 : what.group_size.value_or(2));
    rates.push_back(std::move(group.rate));
  }
  std::ranges::stable_sort(rates, std::greater(), &CollectiveRate::ns);
  return rates;
}

}  // namespace loopscope::inline analysis
