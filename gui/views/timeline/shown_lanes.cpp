#include "views/timeline/shown_lanes.h"

namespace loopscope::gui {
namespace {

bool IsPlainFrame(const Trace& trace, SliceId slice) {
  return trace.Kind(slice) == SliceKind::kPython && trace.PurposeOf(slice) != Purpose::kModule;
}

}  // namespace

ShownLanes::ShownLanes(const Trace& trace, bool shows_python) : trace_(&trace) {
  if (!trace.Contains(SliceKind::kPython)) return;
  std::vector<bool> has_frames(trace.tracks.size());
  std::vector<bool> is_mixed(trace.tracks.size());
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Counts(slice))
      (IsPlainFrame(trace, slice) ? has_frames : is_mixed)[trace.slices.track[slice]] = true;
  }
  for (TrackId track = 0; track < trace.tracks.size(); ++track) {
    is_mixed[track] = is_mixed[track] && has_frames[track];
    has_python_ = has_python_ || is_mixed[track];
  }
  if (has_python_ && !shows_python) HideFrames(is_mixed);
}

// Parents come before their children, so one pass puts each slice on the first free lane below its
// nearest shown ancestor.
void ShownLanes::HideFrames(const std::vector<bool>& is_mixed) {
  const Trace& trace = *trace_;
  lane_of_ = trace.slices.lane;
  std::vector<uint32_t> lane_of_children(trace.size());
  std::vector<std::vector<std::vector<SliceId>>> members(trace.tracks.size());
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    const TrackId track = trace.slices.track[slice];
    if (!is_mixed[track] || trace.Has(slice, slice_flag::kNoStart)) continue;
    const SliceId parent = trace.slices.parent[slice];
    uint32_t lane = parent != kNoSlice ? lane_of_children[parent] : 0;
    if (IsPlainFrame(trace, slice)) {
      lane_of_[slice] = kHidden;
      lane_of_children[slice] = lane;
      continue;
    }
    std::vector<std::vector<SliceId>>& lanes = members[track];
    while (lane < lanes.size() && trace.End(lanes[lane].back()) > trace.slices.start[slice]) ++lane;
    if (lane == lanes.size()) lanes.emplace_back();
    lanes[lane].push_back(slice);
    lane_of_[slice] = lane;
    lane_of_children[slice] = lane + 1;
  }
  for (TrackId track = 0; track < members.size(); ++track) {
    for (std::vector<SliceId>& lane : members[track])
      replaced_[track].emplace_back(trace, std::move(lane));
  }
}

std::span<const Lane> ShownLanes::Of(TrackId track) const {
  const auto replaced = replaced_.find(track);
  return replaced != replaced_.end() ? replaced->second : trace_->tracks[track].lanes;
}

std::optional<size_t> ShownLanes::LaneOf(SliceId slice) const {
  const uint32_t lane = (lane_of_.empty() ? trace_->slices.lane : lane_of_)[slice];
  return lane != kHidden ? std::optional<size_t>(lane) : std::nullopt;
}

}  // namespace loopscope::gui
