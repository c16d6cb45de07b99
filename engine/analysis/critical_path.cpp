#include "analysis/critical_path.h"

namespace loopscope {
namespace {

// Goes back in time from the end, always to whatever the current work waited for last.
class PathWalker {
 public:
  PathWalker(const Analysis& analysis, size_t index)
      : analysis_(analysis),
        trace_(analysis.trace()),
        step_(analysis.steps()[index]),
        now_(step_.span.end) {
    SliceId last_work = kNoSlice;
    for (const GpuDevice& device : analysis.devices()) {
      for (const auto& [launch, work] : device.work) {
        if (std::cmp_equal(analysis.StepOf(work), index) &&
            (last_work == kNoSlice || End(work) > End(last_work)))
          last_work = work;
      }
    }
    const bool gpu_ends = last_work != kNoSlice && End(last_work) >= now_;
    if (gpu_ends) now_ = End(last_work);
    CollectWork();
    SliceId on_host = analysis.marked().are_on_gpu ? kNoSlice : step_.slice;
    if (on_host == kNoSlice && last_work != kNoSlice) on_host = trace_.LaunchOf(last_work);
    at_ = gpu_ends || on_host == kNoSlice ? last_work : on_host;
  }

  std::vector<PathPart> Walk() && {
    while (at_ != kNoSlice && now_ > step_.span.begin)
      at_ = IsOnGpu(analysis_.Role(at_)) ? LeaveGpu(at_) : LeaveHost(at_);
    std::ranges::reverse(path_);
    return std::move(path_);
  }

 private:
  int64_t End(SliceId slice) const { return SpanOf(trace_, slice).end; }

  void CollectWork() {
    for (const GpuDevice& device : analysis_.devices()) {
      if (std::ranges::count(device.ranks, step_.rank) == 0) continue;
      for (const auto& [launch, work] : device.work) {
        if (End(work) > step_.span.begin && trace_.slices.start[work] < now_)
          by_end_.push_back(work);
      }
    }
    std::ranges::stable_sort(by_end_, {}, [this](SliceId work) { return End(work); });
  }

  void BackTo(int64_t time, PathKind kind, SliceId slice) {
    time = std::clamp(time, step_.span.begin, now_);
    if (time < now_) path_.push_back({kind, {time, now_}, trace_.slices.track[slice], slice});
    now_ = time;
  }

  // The work that ended last by `time`. Kernels of one stream may overlap a little.
  SliceId LastEnded(int64_t time, SliceId not_from) const {
    auto work =
        std::ranges::partition_point(by_end_, [&](SliceId one) { return End(one) <= time; });
    while (work != by_end_.begin()) {
      if (*--work < not_from) return *work;
    }
    return kNoSlice;
  }

  SliceId Predecessor(SliceId work) const {
    constexpr int64_t kBackToBackNanos = 10'000;
    const int64_t start = trace_.slices.start[work];
    SliceId own = kNoSlice;
    for (const Lane& lane : trace_.tracks[trace_.slices.track[work]].lanes) {
      for (const SliceId near : lane.Overlapping(trace_, start - kBackToBackNanos, start)) {
        if (near < work && IsOnGpu(analysis_.Role(near))) own = std::max(own, near);
      }
    }
    return own != kNoSlice ? own : LastEnded(start, work);
  }

  SliceId LeaveGpu(SliceId work) {
    const SliceRole role = analysis_.Role(work);
    BackTo(trace_.slices.start[work],
           role == SliceRole::kCompute
               ? PathKind::kCompute
               : (role == SliceRole::kCopy ? PathKind::kCopy : PathKind::kCommunication),
           work);
    const SliceId earlier = Predecessor(work);
    const SliceId launch = trace_.LaunchOf(work);
    const int64_t ready = earlier != kNoSlice ? End(earlier) : step_.span.begin;
    if (launch != kNoSlice && trace_.slices.start[launch] >= ready) {
      BackTo(End(launch), PathKind::kLatency, work);
      BackTo(trace_.slices.start[launch], PathKind::kHost, launch);
      return launch;
    }
    BackTo(ready, PathKind::kLatency, work);
    return earlier;
  }

  // Back along the thread, to a wait in which some work ended.
  SliceId LeaveHost(SliceId on_host) {
    const std::span<const SliceId> waits =
        analysis_.waits().Until(trace_.slices.track[on_host], now_);
    for (auto wait = waits.rbegin(); wait != waits.rend() && End(*wait) > step_.span.begin;
         ++wait) {
      const SliceId work = LastEnded(End(*wait), trace_.size());
      if (work == kNoSlice || End(work) <= trace_.slices.start[*wait] ||
          trace_.slices.start[work] >= now_)
        continue;
      BackTo(End(*wait), PathKind::kHost, on_host);
      BackTo(End(work), PathKind::kLatency, *wait);
      return work;
    }
    BackTo(step_.span.begin, PathKind::kHost, on_host);
    return kNoSlice;
  }

  const Analysis& analysis_;
  const Trace& trace_;
  const TraceStep& step_;
  int64_t now_;
  SliceId at_ = kNoSlice;
  std::vector<SliceId> by_end_;
  std::vector<PathPart> path_;
};

}  // namespace

std::vector<PathPart> CriticalPath(const Analysis& analysis, size_t step) {
  return PathWalker(analysis, step).Walk();
}

std::vector<PathPart> OperatorsIn(const Analysis& analysis, const PathPart& part) {
  const Trace& trace = analysis.trace();
  const auto is_operator = [&](SliceId slice) {
    return analysis.Role(slice) == SliceRole::kOperator && analysis.IsInStep(slice);
  };
  std::vector<PathPart> parts;
  for (const Lane& lane : trace.tracks[part.track].lanes) {
    for (const SliceId slice : lane.Overlapping(trace, part.span.begin, part.span.end)) {
      const TimeSpan span{std::max(part.span.begin, trace.slices.start[slice]),
                          std::min(part.span.end, trace.End(slice))};
      if (!is_operator(slice) || span.length() <= 0) continue;
      SliceId around = trace.slices.parent[slice];
      while (around != kNoSlice && !is_operator(around)) around = trace.slices.parent[around];
      if (around == kNoSlice) parts.push_back({PathKind::kHost, span, part.track, slice});
    }
  }
  return parts;
}

std::array<int64_t, kPathKinds> TimeByKind(std::span<const PathPart> path) {
  std::array<int64_t, kPathKinds> times{};
  for (const PathPart& part : path) times[static_cast<size_t>(part.kind)] += part.span.length();
  return times;
}

}  // namespace loopscope
