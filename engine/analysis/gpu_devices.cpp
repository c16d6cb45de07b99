#include "analysis/gpu_devices.h"

#include <set>
#include "support/json.h"
#include "support/text.h"

namespace loopscope {
namespace {

std::string ModelOf(const Trace& trace, const Process& process) {
  const std::map<std::string, std::string>& metadata = trace.sources[process.source].metadata;
  const std::optional<int64_t> id =
      ParseInteger(std::string_view(process.pid).substr(process.pid.starts_with("GPU ") ? 4 : 0));
  std::set<std::string> models;
  for (const char* key : {"deviceProperties", "computeProperties"}) {
    if (!metadata.contains(key)) continue;
    for (const Json& device : Json::parse(metadata.at(key), nullptr, false)) {
      if (!device.contains("name") || !device["name"].is_string()) continue;
      if (id && device.contains("id") && device["id"] == *id) return device["name"];
      models.insert(device["name"].get<std::string>());
    }
  }
  // ROCm numbers its kernels' devices after the processors, and their properties from 0.
  return models.size() == 1 ? *models.begin() : "";
}

// `last` is the work that ended where the gap begins.
GpuGap ExplainGap(const Trace& trace, const HostWaits& waits, SliceId last, Link next) {
  constexpr int64_t kLongestLaunchCost = 30'000;
  GpuGap gap{{SpanOf(trace, last).end, trace.slices.start[next.to]}, next.to};
  if (next.from == kNoSlice) return gap;
  const TimeSpan launch = SpanOf(trace, next.from);
  const bool is_short = gap.span.length() <= kLongestLaunchCost;
  if (launch.begin <= gap.span.begin &&
      (is_short || 2 * launch.Overlap(gap.span) < gap.span.length())) {
    const bool follows = trace.slices.track[last] == trace.slices.track[next.to];
    gap.cause = is_short && follows ? GapCause::kLaunch : GapCause::kStream;
    return gap;
  }
  gap.cause = GapCause::kHost;
  const std::span<const SliceId> before = waits.Until(trace.slices.track[next.from], launch.begin);
  int64_t waited = 0;
  for (auto wait = before.rbegin(); wait != before.rend() && trace.End(*wait) >= gap.span.begin;
       ++wait) {
    if (trace.slices.start[*wait] >= gap.span.begin) continue;
    gap.sync = *wait;
    waited = gap.span.begin - trace.slices.start[*wait];
  }
  // Without its wait, the host would have been that far ahead.
  if (2 * waited >= gap.span.length()) gap.cause = GapCause::kSync;
  return gap;
}

}  // namespace

HostWaits::HostWaits(const Trace& trace, const std::vector<SliceRole>& roles)
    : trace_(trace), by_track_(trace.tracks.size()) {
  enum Kind : uint8_t { kNotAsked, kNever, kAlways, kCopy };
  std::vector<Kind> kinds(trace.strings.size());
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (roles[slice] != SliceRole::kRuntime) continue;
    Kind& kind = kinds[trace.slices.name[slice]];
    if (kind == kNotAsked) {
      const std::string& name = trace.Name(slice);
      kind = name.find("Memcpy") != name.npos ? kCopy : kNever;
      if (name.find("Synchronize") != name.npos || trace.Category(slice) == "wait") kind = kAlways;
    }
    // A copy waits if it is over before its call is.
    const auto is_over = [&](const Link& copy) { return trace.End(copy.to) <= trace.End(slice); };
    if (kind == kAlways ||
        (kind == kCopy && std::ranges::any_of(trace.launches.From(slice), is_over)))
      by_track_[trace.slices.track[slice]].push_back(slice);
  }
  for (std::vector<SliceId>& waits : by_track_)
    std::ranges::stable_sort(waits, {}, [&](SliceId wait) { return trace.End(wait); });
}

std::span<const SliceId> HostWaits::Until(TrackId thread, int64_t time) const {
  const std::vector<SliceId>& waits = by_track_[thread];
  return {waits.begin(), std::ranges::partition_point(
                             waits, [&](SliceId wait) { return trace_.End(wait) <= time; })};
}

std::vector<GpuDevice> FindDevices(const Trace& trace, const std::vector<SliceRole>& roles,
                                   const RankMap& ranks, const HostWaits& waits) {
  std::vector<GpuDevice> devices(trace.processes.size());
  std::vector<SliceId> last(devices.size());
  const std::span<const Link> launches = trace.launches.by_target();
  auto link = launches.begin();
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (!IsOnGpu(roles[slice])) continue;
    while (link != launches.end() && link->to < slice) ++link;
    const Link work{link != launches.end() && link->to == slice ? link->from : kNoSlice, slice};
    const TrackId track = trace.slices.track[slice];
    const uint32_t process = trace.tracks[track].process;
    const TimeSpan span = SpanOf(trace, slice);
    GpuDevice& device = devices[process];
    if (device.work.empty()) device.span = {span.begin, span.begin};
    if (span.begin > device.span.end)
      device.gaps.push_back(ExplainGap(trace, waits, last[process], work));
    if (span.end >= device.span.end)
      std::tie(device.span.end, last[process]) = std::pair(span.end, slice);
    if (std::ranges::count(device.ranks, ranks.of_track[track]) == 0)
      device.ranks.push_back(ranks.of_track[track]);
    device.work.push_back(work);
    device.busy.Add(roles[slice], span);
  }
  for (uint32_t process = 0; process < devices.size(); ++process) {
    if (devices[process].work.empty()) continue;
    devices[process].name = trace.ProcessTitle(process);
    devices[process].model = ModelOf(trace, trace.processes[process]);
  }
  std::erase_if(devices, [](const GpuDevice& device) { return device.work.empty(); });
  return devices;
}

}  // namespace loopscope
