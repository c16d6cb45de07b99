#include "analysis/idle_time.h"

#include "analysis/statistics.h"
#include "analysis/training_phases.h"

namespace loopscope::inline analysis {
namespace {

class IdleExplainer {
 public:
  explicit IdleExplainer(const Analysis& analysis)
      : analysis_(analysis), trace_(analysis.trace()), times_(trace_.tracks.size()) {}

  IdleTime Explain(std::span<const TraceStep> steps) && {
    if (!analysis_.devices().empty()) {
      phases_ = FindTrainingPhases(analysis_);
      FindOverhead();
    }
    for (const TraceStep& step : steps) {
      const std::vector<const GpuDevice*>& devices = analysis_.work().DevicesOf(step.cycle);
      if (devices.empty()) AddHostStep(step);
      for (const GpuDevice* device : devices)
        AddDeviceStep(step, *device, 1 / static_cast<double>(devices.size()));
    }
    GapSizes& typical = 2 * late_gaps_.count >= all_gaps_.count ? all_gaps_ : late_gaps_;
    idle_.typical_gaps = typical.count;
    idle_.median_gap_ns = SpreadOf(std::move(typical.lengths)).median;
    for (auto& [name, share] : by_sync_) idle_.by_sync.push_back(std::move(share));
    std::ranges::stable_sort(idle_.by_sync, std::greater(), &IdleShare::ns);
    TotalPhases();
    idle_.host = FindHostCosts(analysis_, std::move(times_));
    AddOverheadCosts();
    if (!times_outside_.empty())
      idle_.host_outside = FindHostCosts(analysis_, std::move(times_outside_));
    return std::move(idle_);
  }

 private:
  struct GapSizes {
    double count = 0;
    std::vector<int64_t> lengths;

    void Add(const GpuGap& gap, double weight) {
      count += weight;
      lengths.push_back(gap.span.length());
    }
  };

  // The profiler's own time is on a track of its own, although it stalls the launching thread.
  void FindOverhead() {
    overhead_.resize(trace_.sources.size());
    for (const SliceId slice : trace_.ids()) {
      if (trace_.Kind(slice) != SliceKind::kOverhead ||
          trace_.PurposeOf(slice) != Purpose::kProfiling || !trace_.Counts(slice))
        continue;
      std::vector<SliceId>& own = overhead_[trace_.processes[trace_.ProcessOf(slice)].source];
      if (own.empty() || trace_.End(own.back()) <= trace_.slices.start[slice]) own.push_back(slice);
    }
  }

  void AddHostStep(const TraceStep& step) {
    ThreadTimes& times = times_[step.slice != kNoSlice ? trace_.slices.track[step.slice]
                                                       : BusiestThread(step.cycle)];
    int64_t reached = step.span.begin;
    for (const TimeSpan busy : analysis_.work().HostOf(step.cycle).BusySpans(step.span)) {
      times.first.Add({reached, busy.begin}, 1);
      times.second.Add(busy, 1);
      reached = busy.end;
    }
    times.first.Add({reached, step.span.end}, 1);
  }

  TrackId BusiestThread(uint32_t cycle) {
    if (slices_on_track_.empty()) {
      slices_on_track_.resize(trace_.tracks.size());
      for (const SliceId slice : trace_.ids())
        slices_on_track_[trace_.slices.track[slice]] += IsHostWork(analysis_.Kind(slice)) ? 1 : 0;
    }
    std::pair<int64_t, TrackId> best(-1, 0);
    for (TrackId track = 0; track < slices_on_track_.size(); ++track) {
      if (analysis_.CycleOfTrack(track) == cycle)
        best = std::max(best, {slices_on_track_[track], track});
    }
    return best.second;
  }

  // `edge` is the device's first or last work, and `span` the part of a step before or after it.
  void AddOutside(const TraceStep& step, TimeSpan span, Link edge, double weight, bool is_idle) {
    idle_.outside.Add(span, weight, edge.to);
    if (!is_idle || edge.from == kNoSlice || 10 * span.length() < step.span.length()) return;
    times_outside_.resize(trace_.tracks.size());
    const SliceId on_thread =
        step.slice != kNoSlice && !analysis_.steps_are_windows() ? step.slice : edge.from;
    times_outside_[trace_.slices.track[on_thread]].first.Add(span, weight);
  }

  void AddDeviceStep(const TraceStep& step, const GpuDevice& device, double weight) {
    constexpr int64_t kShortGapNanos = 1'000'000;
    AddOutside(step, step.span.Within({kAllTime.begin, device.span.begin}), device.work.front(),
               weight, !device.IsBusyBeforeRecording(trace_));
    AddOutside(
        step, step.span.Within({device.span.end, kAllTime.end}), device.work.back(), weight,
        trace_.lost_launches.empty() || trace_.lost_launches.back() < device.work.back().from);
    for (const GpuGap& gap : device.GapsIn(step.span)) {
      const TimeSpan span = gap.span.Within(step.span);
      idle_.gap_ns += weight * static_cast<double>(span.length());
      all_gaps_.Add(gap, weight);
      if (gap.late_ns > 0) late_gaps_.Add(gap, weight);
      AddToPhases(step.cycle, span, weight);
      for (const GapPart& part : {gap.late(), gap.rest()})
        idle_.by_cause[static_cast<size_t>(part.cause)].Add(part.span.Within(span), weight,
                                                            gap.next);
      const TimeSpan late = gap.late().span.Within(span);
      if (late.length() <= 0) continue;
      AddLateTime(step, gap, late, weight);
      if (gap.late_cause == GapCause::kSync) {
        const SliceId waiter = WaitingOperator(analysis_, gap.sync);
        by_sync_[analysis_.names().IdOf(waiter)].Add(late, weight, waiter);
      } else if (gap.span.length() <= kShortGapNanos) {
        idle_.short_gaps.Add(late, weight, gap.next);
      }
    }
  }

  void AddLateTime(const TraceStep& step, const GpuGap& gap, TimeSpan late, double weight) {
    const std::vector<SliceId>& overhead = overhead_[analysis_.cycles()[step.cycle].source];
    for (auto one = std::ranges::partition_point(
             overhead, [&](SliceId slice) { return trace_.End(slice) <= late.begin; });
         one != overhead.end() && trace_.slices.start[*one] < late.end; ++one) {
      const TimeSpan stalled = SpanOf(trace_, *one).Within(late);
      AddToThreads(gap, {late.begin, stalled.begin}, weight);
      stalls_[step.rank][gap.late_cause == GapCause::kSync ? 1 : 0].Add(stalled, weight, *one);
      late.begin = stalled.end;
    }
    AddToThreads(gap, late, weight);
  }

  // The time goes to whichever thread was running the program that makes the launch.
  void AddToThreads(const GpuGap& gap, TimeSpan span, double weight) {
    const TrackId launcher = trace_.slices.track[trace_.LaunchOf(gap.next)];
    while (span.length() > 0) {
      const ThreadPiece piece = analysis_.graph().PieceUntil(launcher, span.end);
      ThreadTimes& times = times_[piece.track];
      (gap.late_cause == GapCause::kSync ? times.second : times.first)
          .Add(piece.span.Within(span), weight);
      span.end = std::max(span.begin, piece.span.begin);
    }
  }

  void AddOverheadCosts() {
    for (const auto& [rank, stalls] : stalls_) {
      const IdleShare& larger = stalls[0].ns >= stalls[1].ns ? stalls[0] : stalls[1];
      idle_.host.push_back({HostActivity::kProfiling, rank, stalls[0].ns, stalls[1].ns,
                            larger.slices, std::ssize(larger.slices), larger.longest,
                            static_cast<double>(larger.longest.length()), larger.slice});
    }
    std::ranges::stable_sort(idle_.host, std::greater(), &HostCost::ns);
  }

  void AddToPhases(uint32_t cycle, TimeSpan span, double weight) {
    const std::vector<PhaseRange>& ranges = phases_[cycle];
    for (auto one = std::ranges::partition_point(
             ranges, [&](const PhaseRange& range) { return range.span.end <= span.begin; });
         one != ranges.end() && one->span.begin < span.end; ++one) {
      const int64_t name =
          one->range != kNoSlice ? int64_t{analysis_.names().IdOf(one->range)} : -1;
      PhaseIdle& idle = by_range_[{one->purpose, name}];
      idle = {one->purpose, idle.ns + weight * static_cast<double>(one->span.Overlap(span)),
              one->range};
    }
  }

  // A phase is named by its range only if that has nearly all of the time.
  void TotalPhases() {
    constexpr double kNearlyAll = 0.9;
    std::map<Purpose, double> totals;
    for (const auto& [key, idle] : by_range_) totals[idle.phase] += idle.ns;
    for (const auto& [phase, ns] : totals) {
      PhaseIdle& total = idle_.by_phase.emplace_back(PhaseIdle{phase, ns});
      for (const auto& [key, idle] : by_range_) {
        if (idle.phase == phase && idle.ns >= kNearlyAll * ns) total.range = idle.range;
      }
    }
    std::ranges::stable_sort(idle_.by_phase, std::greater(), &PhaseIdle::ns);
  }

  const Analysis& analysis_;
  const Trace& trace_;
  IdleTime idle_;
  std::vector<ThreadTimes> times_;
  std::vector<ThreadTimes> times_outside_;
  std::vector<std::vector<PhaseRange>> phases_;
  std::vector<std::vector<SliceId>> overhead_;           // By source, in order and apart.
  std::map<uint32_t, std::array<IdleShare, 2>> stalls_;  // By rank, and then by sort of time.
  std::vector<int64_t> slices_on_track_;
  GapSizes all_gaps_;
  GapSizes late_gaps_;
  std::map<StringId, IdleShare> by_sync_;
  std::map<std::pair<Purpose, int64_t>, PhaseIdle> by_range_;
};

}  // namespace

void IdleShare::Add(TimeSpan span, double weight, SliceId at) {
  if (span.length() <= 0) return;
  ns += weight * static_cast<double>(span.length());
  count += weight;
  slices.push_back(at);
  if (span.length() <= longest.length()) return;
  longest = span;
  slice = at;
}

// The user wrote `item`, and not the `_local_scalar_dense` inside it.
SliceId WaitingOperator(const Analysis& analysis, SliceId wait) {
  const Trace& trace = analysis.trace();
  const SliceId around = analysis.OperatorAround(wait);
  SliceId slice = around != kNoSlice ? around : wait;
  for (SliceId parent = trace.slices.parent[slice];
       parent != kNoSlice && analysis.Kind(parent) == SliceKind::kOperator &&
       trace.PurposeOf(parent) != Purpose::kCompiledRegion;
       parent = trace.slices.parent[slice])
    slice = parent;
  return slice;
}

IdleTime ExplainIdleTime(const Analysis& analysis, std::span<const TraceStep> steps) {
  return IdleExplainer(analysis).Explain(steps);
}

}  // namespace loopscope::inline analysis
