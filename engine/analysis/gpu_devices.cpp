#include "analysis/gpu_devices.h"

#include <fmt/format.h>

#include <set>

namespace loopscope::inline analysis {
namespace {

GpuDevice NamedDevice(const Trace& trace, const Track& stream, const TraceDevice& device) {
  std::string name = trace.ProcessTitle(stream.process);
  if (!device.name.empty()) {
    const Source& source = trace.sources[trace.processes[stream.process].source];
    name =
        trace.sources.size() > 1 ? fmt::format("{}: {}", source.label, device.name) : device.name;
  }
  return {name, device.type, device.model, device.records_launches, device.multiprocessors};
}

}  // namespace

const char* GapCauseKey(GapCause cause) {
  constexpr std::array<const char*, kGapCauses> kKeys{"host",    "sync",   "stream", "launch",
                                                      "unknown", "queued", "graph",  "capture"};
  return kKeys.at(static_cast<size_t>(cause));
}

bool GpuDevice::IsBusyBeforeRecording(const Trace& trace) const {
  constexpr int64_t kLongWaitNanos = 1'000'000;
  const SliceId launch = work.front().from;
  return launch != kNoSlice && span.begin - trace.End(launch) > kLongWaitNanos;
}

std::span<const GpuGap> GpuDevice::GapsIn(TimeSpan window) const {
  const auto first = std::ranges::partition_point(
      gaps, [&](const GpuGap& gap) { return gap.span.end <= window.begin; });
  return {first, std::partition_point(first, gaps.end(), [&](const GpuGap& gap) {
            return gap.span.begin < window.end;
          })};
}

std::vector<GpuDevice> FindDevices(const Trace& trace, const std::vector<SliceKind>& kinds,
                                   const RankMap& ranks) {
  std::vector<GpuDevice> devices;
  std::map<uint32_t, size_t> index_of_device;
  std::vector<size_t> index_of_track(trace.tracks.size());
  for (TrackId id = 0; id < trace.tracks.size(); ++id) {
    const Track& track = trace.tracks[id];
    if (!track.device) continue;
    const auto [known, is_new] = index_of_device.try_emplace(*track.device, devices.size());
    if (is_new) devices.push_back(NamedDevice(trace, track, trace.meaning.devices[*track.device]));
    index_of_track[id] = known->second;
  }

  std::vector<size_t> counts(devices.size());
  for (const SliceId slice : trace.ids()) {
    if (IsDeviceWork(kinds[slice])) ++counts[index_of_track[trace.slices.track[slice]]];
  }
  for (size_t index = 0; index < devices.size(); ++index) {
    devices[index].work.reserve(counts[index]);
    devices[index].gaps.reserve(counts[index]);
  }

  enum Use : uint8_t { kUnused, kCopies, kKernels };
  std::vector<Use> use_of_track(trace.tracks.size());
  const std::span<const Link> launches = trace.launches.by_target();
  auto link = launches.begin();
  for (const SliceId slice : trace.ids()) {
    if (!IsDeviceWork(kinds[slice])) continue;
    while (link != launches.end() && link->to < slice) ++link;
    const TrackId track = trace.slices.track[slice];
    const TimeSpan span = SpanOf(trace, slice);
    GpuDevice& device = devices[index_of_track[track]];
    if (device.work.empty()) device.span = {span.begin, span.begin};
    if (span.begin > device.span.end) device.gaps.push_back({{device.span.end, span.begin}, slice});
    device.span.end = std::max(device.span.end, span.end);
    device.work.push_back(
        {link != launches.end() && link->to == slice ? link->from : kNoSlice, slice});
    device.busy.Add(kinds[slice], span);
    use_of_track[track] =
        std::max(use_of_track[track], kinds[slice] == SliceKind::kCopy ? kCopies : kKernels);
  }

  std::vector<Use> use_of_cycle(ranks.cycles.size(), kCopies);
  for (TrackId track = 0; track < use_of_track.size(); ++track) {
    Use& most = use_of_cycle[ranks.cycle_of_track[track]];
    most = std::max(most, use_of_track[track]);
  }
  for (TrackId track = 0; track < use_of_track.size(); ++track) {
    const uint32_t cycle = ranks.cycle_of_track[track];
    if (use_of_track[track] != use_of_cycle[cycle]) continue;
    std::vector<uint32_t>& cycles = devices[index_of_track[track]].cycles;
    if (std::ranges::count(cycles, cycle) == 0) cycles.push_back(cycle);
  }
  std::erase_if(devices, [](const GpuDevice& device) { return device.work.empty(); });
  return devices;
}

}  // namespace loopscope::inline analysis
