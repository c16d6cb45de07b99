#include "trace/trace.h"

#include <algorithm>

namespace loopscope {

std::string_view Trace::Arg(SliceId slice, std::string_view key) const {
  for (const SliceArg& arg : Args(slice)) {
    if (strings[arg.key] == key) return strings[arg.value];
  }
  return "";
}

std::span<const SliceId> Trace::Overlapping(const Lane& lane, int64_t begin, int64_t end) const {
  const auto first =
      std::ranges::partition_point(lane, [&](SliceId slice) { return End(slice) < begin; });
  return {first, std::partition_point(first, lane.end(),
                                      [&](SliceId slice) { return slices.start[slice] <= end; })};
}

std::vector<SliceId> Trace::Visible(const Lane& lane, int64_t begin, int64_t end,
                                    int64_t resolution) const {
  const auto bucket = [&](SliceId slice) {
    return slices.start[slice] / std::max<int64_t>(resolution, 1);
  };
  std::vector<SliceId> visible;
  for (const SliceId slice : Overlapping(lane, begin, end)) {
    if (visible.empty() || bucket(visible.back()) != bucket(slice)) {
      visible.push_back(slice);
    } else if (slices.duration[slice] > slices.duration[visible.back()]) {
      visible.back() = slice;
    }
  }
  return visible;
}

}  // namespace loopscope
