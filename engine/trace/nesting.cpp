#include "trace/nesting.h"

#include <algorithm>

#include "support/parallel.h"

namespace loopscope::inline trace {
namespace {

// A start and a duration are rounded apart, so an end can be off by this many nanoseconds.
constexpr int64_t kRoundingSlack = 1;

// Gives each slice the first free lane at or below the one that it asks for.
class LanePacker {
 public:
  uint32_t Place(size_t lane, int64_t start, int64_t end) {
    // Bounded, so that a million slices that all overlap do not take quadratic time.
    constexpr size_t kMaxProbes = 128;
    const size_t highest = lane;
    const auto is_taken = [&](size_t index) {
      return index < ends_.size() && ends_[index] > start + kRoundingSlack;
    };
    while (is_taken(lane) && lane < highest + kMaxProbes) ++lane;
    for (size_t probe = 0; is_taken(lane); ++probe) {
      lane = probe < kMaxProbes ? highest + cursor_++ % (ends_.size() - highest) : ends_.size();
    }
    if (lane == ends_.size()) ends_.push_back(end);
    ends_[lane] = end;
    return static_cast<uint32_t>(lane);
  }

 private:
  std::vector<int64_t> ends_;
  size_t cursor_ = 0;
};

// A range opens inside one Python frame and closes inside another, or outlasts the operator that
// began it. A device may start a kernel before the one ahead of it has ended. Only like must nest.
bool MustNest(SliceKind outer, SliceKind inner) { return IsHostWork(outer) && outer == inner; }

struct OpenSlice {
  SliceId slice;
  int64_t end;
  int64_t covered_until;  // By its children, which may overlap each other.
};

struct TrackNesting {
  std::vector<OpenSlice> open;
  bool is_concurrent = false;
  bool among_strays = false;
  LanePacker lanes;

  // Leaves open only what contains the slice. Returns whether it cuts across any of the others in a
  // way that a healthy producer would not.
  bool CloseBefore(const Trace& trace, SliceId slice, int64_t start, int64_t end) {
    bool overlaps = false;
    while (!open.empty() && (open.back().end + kRoundingSlack < end || open.back().end <= start)) {
      overlaps = overlaps || (open.back().end > start + kRoundingSlack &&
                              MustNest(trace.Kind(open.back().slice), trace.Kind(slice)));
      open.pop_back();
    }
    return overlaps;
  }

  // A runtime's clock is not the framework's, so a call may seem to outlast the operator that made
  // it. For nesting, it then ends with that operator.
  int64_t EndOfCall(const Trace& trace, int64_t start, int64_t end) {
    while (!open.empty() && open.back().end <= start) open.pop_back();
    const bool is_in_operator =
        !open.empty() && trace.Kind(open.back().slice) <= SliceKind::kPython;
    return is_in_operator ? std::min(end, open.back().end) : end;
  }

  // For the same reason, a call may seem to begin before its operator. This finds such a call,
  // which lies mostly in the operator that is about to open.
  SliceId EarlyCallOf(const Trace& trace, int64_t start, int64_t end) const {
    if (open.empty() || trace.Kind(open.back().slice) != SliceKind::kRuntime) return kNoSlice;
    const OpenSlice& call = open.back();
    const bool is_mostly_inside = call.end - start > start - trace.slices.start[call.slice];
    return call.end + kRoundingSlack < end && is_mostly_inside ? call.slice : kNoSlice;
  }
};

void NoteFlags(Trace& trace, SliceId slice) {
  for (const auto& [flag, kind] :
       {std::pair(slice_flag::kUnfinished, ProblemKind::kUnfinishedSlices),
        std::pair(slice_flag::kNoDuration, ProblemKind::kMissingDurations),
        std::pair(slice_flag::kNoStart, ProblemKind::kMissingStarts),
        std::pair(slice_flag::kStray, ProblemKind::kStrayTimestamps)}) {
    if (trace.Has(slice, flag)) NoteProblem(trace.problems, kind, 1, "", slice);
  }
}

}  // namespace

void NestSlices(Trace& trace, bool with_lanes) {
  using namespace slice_flag;
  Trace::Slices& slices = trace.slices;
  slices.self = slices.duration;
  if (with_lanes) {
    slices.parent.assign(trace.size(), kNoSlice);
    slices.lane.resize(trace.size());
  }
  std::vector<TrackNesting> tracks(trace.tracks.size());
  for (size_t i = 0; i < tracks.size(); ++i)
    tracks[i].is_concurrent = trace.tracks[i].is_concurrent();

  std::vector<Link> early_calls;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    const uint8_t flags = slices.flags[slice];
    if ((flags & (kUnfinished | kNoDuration | kNoStart | kStray)) != 0) NoteFlags(trace, slice);
    if ((flags & kNoStart) != 0) continue;
    TrackNesting& track = tracks[slices.track[slice]];
    const int64_t start = slices.start[slice];
    const int64_t end = trace.End(slice);
    if (std::exchange(track.among_strays, (flags & kStray) != 0) != ((flags & kStray) != 0))
      track.open.clear();
    const int64_t nested_end =
        trace.Kind(slice) == SliceKind::kRuntime ? track.EndOfCall(trace, start, end) : end;
    if (trace.Kind(slice) == SliceKind::kOperator) {
      if (const SliceId call = track.EarlyCallOf(trace, start, end); call != kNoSlice)
        early_calls.push_back({call, slice});
    }
    if (track.CloseBefore(trace, slice, start, nested_end))
      NoteProblem(trace.problems, ProblemKind::kOverlappingSlices, 1, "", slice);

    size_t lane = 0;
    if (!track.open.empty()) {
      OpenSlice& parent = track.open.back();
      const int64_t until = std::min(start + slices.duration[slice], parent.end);
      const int64_t covered = until - std::max(start, parent.covered_until);
      if (covered > 0 && !trace.Has(parent.slice, kUnfinished)) {
        slices.self[parent.slice] -= covered;
        parent.covered_until = until;
      }
      if (with_lanes) {
        slices.parent[slice] = parent.slice;
        lane = slices.lane[parent.slice] + 1;
      }
    }
    if (with_lanes) slices.lane[slice] = track.lanes.Place(lane, start, end);
    if (!track.is_concurrent && (flags & (kOnDevice | kInstant)) == 0)
      track.open.push_back({slice, nested_end, start});
  }
  trace.early_calls = Links(std::move(early_calls));
}

void IndexLanes(Trace& trace) {
  const Trace::Slices& slices = trace.slices;
  std::vector<std::vector<std::vector<SliceId>>> members(trace.tracks.size());
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Has(slice, slice_flag::kNoStart)) continue;
    std::vector<std::vector<SliceId>>& lanes = members[slices.track[slice]];
    if (lanes.size() <= slices.lane[slice]) lanes.resize(slices.lane[slice] + 1);
    lanes[slices.lane[slice]].push_back(slice);
  }
  std::vector<std::pair<TrackId, size_t>> all;
  for (TrackId track = 0; track < members.size(); ++track) {
    trace.tracks[track].lanes.resize(members[track].size());
    for (size_t lane = 0; lane < members[track].size(); ++lane) all.emplace_back(track, lane);
  }
  InParallel(all.size(), [&](size_t index) {
    const auto [track, lane] = all[index];
    trace.tracks[track].lanes[lane] = Lane(trace, std::move(members[track][lane]));
  });
}

}  // namespace loopscope::inline trace
