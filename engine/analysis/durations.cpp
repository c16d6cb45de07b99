#include "analysis/durations.h"

#include "analysis/statistics.h"

namespace loopscope::inline analysis {

Durations::Durations(const Trace& trace, std::span<const SliceId> slices) {
  calls_.reserve(slices.size());
  for (const SliceId slice : slices) calls_.push_back({trace.slices.duration[slice], slice});
  std::ranges::sort(calls_);
}

Durations::Call Durations::At(double fraction) const {
  return calls_[PercentileIndex(calls_.size(), fraction)];
}

std::span<const Durations::Call> Durations::Between(double from, double to) const {
  const auto first = [this](double ns) {
    return std::ranges::partition_point(
        calls_, [ns](const Call& call) { return static_cast<double>(call.ns) < ns; });
  };
  return {first(from), first(to)};
}

std::vector<double> HistogramEdges(int64_t shortest, int64_t longest, int bins) {
  const auto low = static_cast<double>(shortest);
  const double high = static_cast<double>(longest) + 1;
  bins = static_cast<int>(std::min<double>(bins, high - low));
  const double base = std::max(low, 1.0);
  std::vector<double> edges{low};
  for (int edge = 1; edge < bins; ++edge) {
    const double part = static_cast<double>(edge) / bins;
    edges.push_back(high > 4 * base ? base * std::pow(high / base, part)
                                    : std::lerp(low, high, part));
  }
  edges.push_back(high);
  return edges;
}

std::vector<InsideRow> CompareInsides(const Analysis& analysis, std::array<SliceId, 2> calls) {
  const Trace& trace = analysis.trace();
  std::map<StringId, InsideRow> by_name;
  for (size_t side = 0; side < calls.size(); ++side) {
    const SliceId call = calls[side];
    std::vector<SliceId> inside = trace.LaunchedBy(call);
    std::vector<bool> is_inside;  // From the call on.
    for (SliceId slice = call; slice < trace.size() && trace.slices.start[slice] <= trace.End(call);
         ++slice) {
      const SliceId parent = trace.slices.parent[slice];
      is_inside.push_back(slice == call || (parent >= call && is_inside[parent - call]));
      if (is_inside.back() && trace.Counts(slice)) inside.push_back(slice);
    }
    for (const SliceId slice : inside) {
      InsideRow& row = by_name[analysis.names().IdOf(slice)];
      row.ns[side] += trace.slices.self[slice];
      ++row.calls[side];
      if (row.longest == kNoSlice ||
          (side == 0 && trace.slices.self[slice] > trace.slices.self[row.longest]))
        row.longest = slice;
    }
  }
  std::vector<InsideRow> rows;
  for (auto& [name, row] : by_name) {
    row.name = analysis.names()[name];
    rows.push_back(std::move(row));
  }
  std::ranges::stable_sort(rows, {}, [](const InsideRow& row) { return row.ns[1] - row.ns[0]; });
  return rows;
}

}  // namespace loopscope::inline analysis
