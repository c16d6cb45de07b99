#include "analysis/critical_path.h"

namespace loopscope::inline analysis {
namespace {

PathKind PathKindOf(SliceKind kind) {
  if (kind == SliceKind::kCopy) return PathKind::kCopy;
  return kind == SliceKind::kCommunication ? PathKind::kCommunication : PathKind::kCompute;
}

// Goes back in time from the end, always along the dependency that was ready last.
class PathWalker {
 public:
  PathWalker(const Analysis& analysis, size_t index)
      : analysis_(analysis),
        trace_(analysis.trace()),
        graph_(analysis.graph()),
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
    const bool device_ends = last_work != kNoSlice && End(last_work) >= now_;
    if (device_ends) now_ = End(last_work);
    SliceId on_host = analysis.steps_are_windows() ? kNoSlice : step_.slice;
    if (on_host == kNoSlice && last_work != kNoSlice) on_host = trace_.LaunchOf(last_work);
    at_ = device_ends || on_host == kNoSlice ? last_work : on_host;
    if (at_ == last_work && at_ != kNoSlice) BackTo(End(at_), PathKind::kLatency, at_);
  }

  std::vector<PathPart> Walk() && {
    while (at_ != kNoSlice && now_ > step_.span.begin)
      at_ = trace_.Has(at_, slice_flag::kOnDevice) ? LeaveDevice(at_) : LeaveHost(at_);
    std::ranges::reverse(path_);
    return std::move(path_);
  }

 private:
  int64_t End(SliceId slice) const { return SpanOf(trace_, slice).end; }

  void BackTo(int64_t time, PathKind kind, SliceId slice, std::optional<TrackId> track = {}) {
    time = std::clamp(time, step_.span.begin, now_);
    if (time < now_)
      path_.push_back({kind, {time, now_}, track.value_or(trace_.slices.track[slice]), slice});
    now_ = time;
  }

  SliceId LeaveDevice(SliceId work) {
    const PathKind kind = PathKindOf(analysis_.Kind(work));
    if (const std::optional<Dependency> peer = graph_.BeforeEnd(work); peer && peer->ready < now_) {
      BackTo(peer->ready, kind, work);
      return peer->on;
    }
    BackTo(trace_.slices.start[work], kind, work);
    const std::optional<Dependency> last = graph_.LastBeforeStart(work);
    if (!last) {
      BackTo(step_.span.begin, PathKind::kLatency, work);
      return kNoSlice;
    }
    if (last->kind != Dependency::Kind::kLaunch) {
      BackTo(last->ready, PathKind::kLatency, work);
      return last->on;
    }
    BackTo(graph_.LaunchedAt({last->on, work}), PathKind::kLatency, work);
    BackTo(trace_.slices.start[last->on], PathKind::kHost, last->on);
    return last->on;
  }

  // Back along the program, from thread to thread, to a call that waited for some work.
  SliceId LeaveHost(SliceId on_host) {
    while (now_ > step_.span.begin) {
      const ThreadPiece piece = graph_.PieceUntil(trace_.slices.track[on_host], now_);
      const SliceId lead = piece.track == trace_.slices.track[on_host] || piece.first == kNoSlice
                               ? on_host
                               : piece.first;
      const int64_t begin = std::max(piece.span.begin, step_.span.begin);
      const std::span<const SliceId> waits = graph_.WaitsUntil(piece.track, now_);
      for (auto wait = waits.rbegin(); wait != waits.rend() && End(*wait) > begin; ++wait) {
        const std::optional<Dependency> work = graph_.BeforeEnd(*wait);
        if (!work || trace_.slices.start[work->on] >= now_) continue;
        BackTo(End(*wait), PathKind::kHost, lead, piece.track);
        BackTo(work->ready, PathKind::kLatency, *wait);
        return work->on;
      }
      BackTo(begin, PathKind::kHost, lead, piece.track);
    }
    return kNoSlice;
  }

  const Analysis& analysis_;
  const Trace& trace_;
  const DependencyGraph& graph_;
  const TraceStep& step_;
  int64_t now_;
  SliceId at_ = kNoSlice;
  std::vector<PathPart> path_;
};

}  // namespace

std::vector<PathPart> CriticalPath(const Analysis& analysis, size_t step) {
  return PathWalker(analysis, step).Walk();
}

std::vector<PathPart> OperatorsIn(const Analysis& analysis, const PathPart& part) {
  const Trace& trace = analysis.trace();
  const auto is_operator = [&](SliceId slice) {
    return analysis.Kind(slice) == SliceKind::kOperator && analysis.IsInStep(slice);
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

}  // namespace loopscope::inline analysis
