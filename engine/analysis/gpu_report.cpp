#include "analysis/gpu_report.h"

#include "analysis/statistics.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

GapsByCause TotalGaps(const GpuDevice& device, TimeSpan window) {
  GapsByCause totals;
  for (const GpuGap& gap : device.GapsIn(window)) {
    ++totals[static_cast<size_t>(gap.cause())].count;
    for (const GapPart& part : {gap.late(), gap.rest()}) {
      GapTotals& of_cause = totals[static_cast<size_t>(part.cause)];
      if (part.span.Overlap(window) == 0) continue;
      ++of_cause.parts;
      of_cause.ns += part.span.Overlap(window);
      if (part.span.length() <= of_cause.longest.length()) continue;
      of_cause.longest = part.span;
      of_cause.after_longest = gap.next;
    }
  }
  return totals;
}

template <class Key, class Totals, class Size>
std::vector<Totals> LargestFirst(std::map<Key, Totals> by_key, Size size) {
  std::vector<Totals> list;
  list.reserve(by_key.size());
  for (auto& [key, totals] : by_key) list.push_back(std::move(totals));
  std::ranges::stable_sort(list, std::greater(), size);
  return list;
}

std::vector<CopyTotals> TotalCopies(const Analysis& analysis, std::span<const Link> work) {
  const Trace& trace = analysis.trace();
  SliceArgs args(trace);
  std::map<StringId, CopyTotals> copies;
  for (const auto& [launch, slice] : work) {
    if (analysis.Kind(slice) != SliceKind::kCopy) continue;
    CopyTotals& totals = copies[trace.slices.name[slice]];
    if (totals.slices.empty()) totals.name = trace.Name(slice);
    totals.slices.push_back(slice);
    totals.total_ns += trace.slices.duration[slice];
    constexpr int64_t kMaxBytes = int64_t{1} << 40;  // So that no sum overflows.
    if (const auto bytes = args.CopiedBytes(slice); bytes && *bytes > 0 && *bytes < kMaxBytes) {
      totals.bytes += *bytes;
      totals.sized_ns += trace.slices.duration[slice];
    }
  }
  return LargestFirst(std::move(copies), &CopyTotals::total_ns);
}

void AddNodes(const Trace& trace, SliceArgs& args, std::span<const Link> replay,
              std::vector<GraphNodeTotals>& nodes) {
  for (const auto& [launch, work] : replay) {
    const std::optional<int64_t> id = args.GraphNode(work);
    if (!id) return;
    auto node = std::ranges::lower_bound(nodes, *id, {}, &GraphNodeTotals::id);
    if (node == nodes.end() || node->id != *id) node = nodes.insert(node, {*id});
    node->slices.push_back(work);
    node->total_ns += trace.slices.duration[work];
  }
}

std::vector<GraphTotals> TotalGraphs(const Trace& trace, std::span<const Link> work) {
  SliceArgs args(trace);
  std::map<std::vector<StringId>, GraphTotals> graphs;
  for (const auto& [launch, slice] : work) {
    if (launch == kNoSlice || trace.PurposeOf(launch) != Purpose::kReplaying) continue;
    const std::span<const Link> kernels = trace.launches.From(launch);
    if (kernels.front().to != slice) continue;
    std::vector<StringId> names;
    Coverage busy;
    TimeSpan span = SpanOf(trace, slice);
    for (const Link& kernel : kernels) {
      names.push_back(trace.slices.name[kernel.to]);
      busy.Add(SpanOf(trace, kernel.to));
      span.end = std::max(span.end, trace.End(kernel.to));
    }
    std::ranges::sort(names);  // Its branches may take turns differently each time.
    GraphTotals& totals = graphs[names];
    totals.launches.push_back(launch);
    totals.kernels = std::ssize(kernels);
    totals.launch_ns += trace.slices.duration[launch];
    totals.span_ns += span.length();
    totals.busy_ns += busy.Within(span);
    AddNodes(trace, args, kernels, totals.nodes);
  }
  return LargestFirst(std::move(graphs), &GraphTotals::span_ns);
}

GpuReport ReportGpu(const Analysis& analysis, const GpuDevice& device, size_t most_gaps,
                    TimeSpan range) {
  const Trace& trace = analysis.trace();
  GpuReport report{
      &device, {std::max(range.begin, device.span.begin), std::min(range.end, device.span.end)}};
  report.split = device.busy.Split(report.span);
  report.idle = TotalGaps(device, report.span);
  const std::span<const GpuGap> gaps = device.GapsIn(report.span);
  report.gaps.resize(std::min(most_gaps, gaps.size()));
  const auto merit = [](const GpuGap& gap) { return std::pair(gap.span.length(), -gap.next); };
  std::ranges::partial_sort_copy(gaps, report.gaps, std::greater(), merit, merit);

  const auto first_from = [&](int64_t time) {
    return std::ranges::partition_point(
        device.work, [&](const Link& link) { return trace.slices.start[link.to] < time; });
  };
  const std::span work(first_from(range.begin), first_from(range.end));
  std::vector<LaunchDelay> delays;
  for (const auto& [launch, slice] : work) {
    if (analysis.Kind(slice) == SliceKind::kCopy) continue;
    ++report.kernels;
    if (launch != kNoSlice)
      delays.push_back(
          {std::max<int64_t>(0, trace.slices.start[slice] - trace.End(launch)), slice});
  }
  report.kernels_with_launch = std::ssize(delays);
  if (!delays.empty())
    report.delays = {Percentile(delays, 0.5), Percentile(delays, 0.99), Percentile(delays, 1)};
  report.copies = TotalCopies(analysis, work);
  report.graphs = TotalGraphs(trace, work);
  return report;
}

}  // namespace

std::vector<GpuReport> ReportGpus(const Analysis& analysis, size_t most_gaps, TimeSpan range) {
  std::vector<GpuReport> reports;
  for (const GpuDevice& device : analysis.devices()) {
    if (device.span.begin < range.end && device.span.end >= range.begin)
      reports.push_back(ReportGpu(analysis, device, most_gaps, range));
  }
  return reports;
}

bool IsInScope(const Analysis& analysis, const GpuDevice& device,
               const std::optional<Region>& scope) {
  return !scope || std::ranges::any_of(device.work, [&](const Link& link) {
    return scope->HasTrack(analysis.trace().slices.track[link.to]);
  });
}

std::optional<GpuGap> LongestGap(const Analysis& analysis, const std::optional<Region>& scope) {
  std::optional<GpuGap> longest;
  for (const GpuDevice& device : analysis.devices()) {
    if (!IsInScope(analysis, device, scope)) continue;
    for (const GpuGap& gap : device.GapsIn(RangeOf(scope))) {
      if (!longest || gap.span.length() > longest->span.length()) longest = gap;
    }
  }
  return longest;
}

SliceId HostDuring(const Analysis& analysis, const GpuGap& gap) {
  const Trace& trace = analysis.trace();
  const SliceId launch = trace.LaunchOf(gap.next);
  if (launch == kNoSlice || gap.cause() > GapCause::kSync) return kNoSlice;
  const int64_t middle = gap.span.begin + gap.span.length() / 2;
  SliceId innermost = kNoSlice;
  const TrackId thread = analysis.graph().PieceUntil(trace.slices.track[launch], middle).track;
  for (const Lane& lane : trace.tracks[thread].lanes) {
    for (const SliceId slice : lane.Overlapping(trace, middle, middle)) {
      if (2 * SpanOf(trace, slice).Overlap(gap.span) >= gap.span.length())
        innermost = std::max(innermost, slice);
    }
  }
  return innermost;
}

}  // namespace loopscope::inline analysis
