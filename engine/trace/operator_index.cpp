#include "trace/operator_index.h"

namespace loopscope::inline trace {

OperatorIndex::OperatorIndex(const Trace& trace) : trace_(trace), by_track_(trace.tracks.size()) {
  for (const SliceId slice : trace.ids()) {
    if (trace.Kind(slice) <= SliceKind::kAnnotation && trace.Counts(slice) &&
        !trace.Has(slice, slice_flag::kNoStart))
      by_track_[trace.slices.track[slice]].push_back(slice);
  }
}

SliceId OperatorIndex::At(TrackId track, int64_t time) const {
  const std::vector<SliceId>& slices = by_track_[track];
  const auto after = std::ranges::upper_bound(
      slices, time, {}, [this](SliceId slice) { return trace_.slices.start[slice]; });
  SliceId slice = after == slices.begin() ? kNoSlice : *std::prev(after);
  while (slice != kNoSlice &&
         (trace_.End(slice) <= time || trace_.Kind(slice) > SliceKind::kAnnotation))
    slice = trace_.slices.parent[slice];
  return slice;
}

}  // namespace loopscope::inline trace
