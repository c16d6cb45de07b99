#include "analysis/queue_depth.h"

#include <algorithm>

namespace loopscope::inline analysis {

std::optional<Counter> QueueDepth(const Trace& trace, const GpuDevice& device) {
  if (10 * std::ranges::count(device.work, kNoSlice, &Link::from) > std::ssize(device.work))
    return std::nullopt;
  std::vector<std::pair<int64_t, int>> changes;
  bool has_seen_launch = false;
  for (const auto& [launch, work] : device.work) {
    // Work without a launch was queued before the recording, if it comes before any that has one.
    if (launch == kNoSlice && has_seen_launch) continue;
    has_seen_launch = launch != kNoSlice;
    const int64_t queued = has_seen_launch ? trace.End(launch) : trace.start_time;
    if (queued >= trace.slices.start[work]) continue;
    changes.emplace_back(queued, 1);
    changes.emplace_back(trace.slices.start[work], -1);
  }
  std::ranges::sort(changes);
  Counter depth;
  if (changes.empty() || changes[0].first > trace.start_time) depth.Add({trace.start_time, 0});
  int64_t waiting = 0;
  for (size_t index = 0; index < changes.size(); ++index) {
    waiting += changes[index].second;
    if (index + 1 == changes.size() || changes[index + 1].first != changes[index].first)
      depth.Add({changes[index].first, static_cast<double>(waiting)});
  }
  depth.Index();
  return depth;
}

}  // namespace loopscope::inline analysis
