#include "analysis/gap_causes.h"

#include "support/parallel.h"

namespace loopscope::inline analysis {
namespace {

bool IsDuringCapture(const Trace& trace, const GpuGap& gap, SliceId launch) {
  const auto after = std::ranges::partition_point(trace.captures, [&](const Capture& one) {
    return trace.slices.start[one.first] < gap.span.end;
  });
  for (auto one = after;
       one != trace.captures.begin() && trace.End(std::prev(one)->last) > gap.span.begin; --one) {
    if (trace.ProcessOf(std::prev(one)->first) == trace.ProcessOf(launch)) return true;
  }
  return false;
}

// Whether work that is not in the trace was launched after the gap began, and before its end.
bool HidesLostWork(const Trace& trace, const GpuGap& gap, SliceId launch) {
  const std::vector<SliceId>& lost = trace.lost_launches;
  for (auto one = std::ranges::lower_bound(lost, launch);
       one != lost.begin() && trace.End(*std::prev(one)) > gap.span.begin; --one) {
    if (trace.ProcessOf(*std::prev(one)) == trace.ProcessOf(launch)) return true;
  }
  return false;
}

void ExplainLatePart(const Trace& trace, const DependencyGraph& graph, SliceId launch,
                     GpuGap& gap) {
  const TrackId thread = graph.PieceUntil(trace.slices.track[launch], gap.span.begin).track;
  const std::span<const SliceId> before = graph.WaitsUntil(thread, trace.slices.start[launch]);
  int64_t waited = 0;
  for (auto wait = before.rbegin(); wait != before.rend() && trace.End(*wait) >= gap.span.begin;
       ++wait) {
    // A wait that begins in the gap can only be for another device.
    const std::optional<Dependency> work = graph.BeforeEnd(*wait);
    const int64_t blocked_until = std::max(gap.span.begin, work ? work->ready : gap.span.begin);
    if (trace.slices.start[*wait] >= blocked_until) continue;
    gap.sync = *wait;
    waited += blocked_until - trace.slices.start[*wait];
  }
  // Without its wait, the host would have been that far ahead.
  if (2 * waited >= gap.late_ns) gap.late_cause = GapCause::kSync;
}

GapCause CauseOfRest(const Trace& trace, const DependencyGraph& graph, SliceId launch,
                     const GpuGap& gap) {
  if (trace.PurposeOf(launch) == Purpose::kReplaying &&
      trace.launches.From(launch).front().to != gap.next)
    return GapCause::kGraph;
  const std::optional<Dependency> last = graph.LastBeforeStart(gap.next);
  using enum Dependency::Kind;
  const bool follows_other_stream =
      last && (last->kind == kEvent || last->kind == kLikelyEvent || last->kind == kOtherDevice);
  if (follows_other_stream && gap.span.end - last->ready <= DependencyGraph::kLongestStartNanos)
    return GapCause::kStream;
  return gap.rest().span.length() <= DependencyGraph::kLongestStartNanos ? GapCause::kLaunch
                                                                         : GapCause::kQueued;
}

void ExplainGap(const Trace& trace, const DependencyGraph& graph, GpuGap& gap) {
  const SliceId launch = trace.LaunchOf(gap.next);
  if (launch == kNoSlice || HidesLostWork(trace, gap, launch)) return;
  if (IsDuringCapture(trace, gap, launch)) {
    gap.rest_cause = GapCause::kCapture;
    return;
  }
  gap.late_ns = std::clamp(graph.LaunchedAt({launch, gap.next}), gap.span.begin, gap.span.end) -
                gap.span.begin;
  if (gap.late_ns > 0) ExplainLatePart(trace, graph, launch, gap);
  gap.rest_cause =
      gap.late_ns < gap.span.length() ? CauseOfRest(trace, graph, launch, gap) : GapCause::kLaunch;
}

}  // namespace

void ExplainGaps(const Trace& trace, const DependencyGraph& graph, GpuDevice& device) {
  InStretches(device.gaps.size(), [&](size_t first, size_t end) {
    for (size_t gap = first; gap < end; ++gap) ExplainGap(trace, graph, device.gaps[gap]);
  });
}

}  // namespace loopscope::inline analysis
