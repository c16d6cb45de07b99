#include "trace/clipped_time.h"

#include <algorithm>
#include <ranges>

namespace loopscope::inline trace {

int64_t TimeInside(const Trace& trace, SliceId slice, const Region& region) {
  const int64_t start = trace.slices.start[slice];
  return std::max<int64_t>(0, std::min(start + trace.slices.duration[slice], region.end) -
                                  std::max(start, region.begin));
}

int64_t SelfTimeInside(const Trace& trace, SliceId slice, const Region& region) {
  int64_t self = TimeInside(trace, slice, region);
  if (self == trace.slices.duration[slice]) return trace.slices.self[slice];
  if (self == 0) return 0;
  Region rest{std::max(region.begin, trace.slices.start[slice]),
              std::min(region.end, trace.End(slice))};
  std::vector<SliceId> children;
  for (const Lane& lane : trace.tracks[trace.slices.track[slice]].lanes |
                              std::views::drop(trace.slices.lane[slice] + 1)) {
    std::ranges::copy_if(lane.Overlapping(trace, rest.begin, rest.end),
                         std::back_inserter(children),
                         [&](SliceId other) { return trace.slices.parent[other] == slice; });
  }
  std::ranges::sort(children);
  for (const SliceId child : children) {
    self -= TimeInside(trace, child, rest);
    rest.begin = std::max(rest.begin, trace.slices.start[child] + trace.slices.duration[child]);
  }
  return self;
}

}  // namespace loopscope::inline trace
