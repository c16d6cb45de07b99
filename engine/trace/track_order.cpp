#include "trace/track_order.h"

#include <algorithm>
#include <numeric>

#include "support/text.h"

namespace loopscope::inline trace {
namespace {

struct TrackUse {
  bool by_host = false;
  bool by_device = false;
};

std::vector<TrackUse> UsesOf(const Trace& trace, const std::vector<TrackId>& joined_to) {
  std::vector<TrackUse> uses(trace.tracks.size());
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    TrackUse& use = uses[joined_to[trace.slices.track[slice]]];
    (trace.Has(slice, slice_flag::kOnDevice) ? use.by_device : use.by_host) = true;
  }
  return uses;
}

// A process with device work is one GPU, unless the importer has said otherwise.
// A file without metadata events gives a GPU and its streams only as numbers.
void NameDevices(Trace& trace, const std::vector<TrackUse>& uses, std::vector<bool>& is_device) {
  constexpr int64_t kMaxDevices = 64;
  std::vector<std::optional<uint32_t>> device_of_process(trace.processes.size());
  for (TrackId id = 0; id < uses.size(); ++id) {
    if (!uses[id].by_device) continue;
    Track& track = trace.tracks[id];
    Process& process = trace.processes[track.process];
    is_device[track.process] = true;
    if (track.kind != TrackKind::kMergedStreams) track.kind = TrackKind::kStream;
    if (!track.device) {
      std::optional<uint32_t>& device = device_of_process[track.process];
      if (!device) {
        device = static_cast<uint32_t>(trace.meaning.devices.size());
        trace.meaning.devices.emplace_back();
      }
      track.device = device;
    }
    if (track.name.empty() && ParseInteger(track.tid) >= 0) track.name = "stream " + track.tid;
    const std::optional<int64_t> pid = ParseInteger(process.pid);
    if (process.name.empty() && process.label.empty() && pid && *pid < kMaxDevices)
      process.label = *pid < 0 ? "GPU" : "GPU " + process.pid;
  }
}

}  // namespace

std::vector<TrackId> OrderTracks(Trace& trace,
                                 std::span<const std::pair<TrackId, TrackId>> joined) {
  std::vector<TrackId> joined_to(trace.tracks.size());
  std::iota(joined_to.begin(), joined_to.end(), 0);
  for (const auto& [from, to] : joined) joined_to[from] = to;
  const std::vector<TrackUse> uses = UsesOf(trace, joined_to);
  std::vector<bool> is_device(trace.processes.size());
  NameDevices(trace, uses, is_device);

  std::vector<TrackId> order;
  for (TrackId id = 0; id < uses.size(); ++id) {
    const std::optional<Counter>& counter = trace.tracks[id].counter;
    if (uses[id].by_host || uses[id].by_device || (counter && !counter->samples().empty()))
      order.push_back(id);
  }
  // Hosts, then devices, then what has no number, such as PyTorch's span of the whole recording.
  std::ranges::stable_sort(order, {}, [&](TrackId id) {
    const Track& track = trace.tracks[id];
    const Process& process = trace.processes[track.process];
    const std::optional<int64_t> pid = ParseInteger(process.pid);
    const std::optional<int64_t> tid = ParseInteger(track.tid);
    return std::tuple(process.source, !pid,
                      is_device[track.process] || process.label.starts_with("GPU"),
                      process.sort_index.value_or(0), pid, track.process, track.counter.has_value(),
                      track.is_concurrent(), track.sort_index.value_or(0), !tid, tid);
  });

  std::vector<Track> tracks;
  std::vector<Process> processes;
  std::vector<TrackId> new_ids(uses.size(), kNoTrack);
  std::optional<uint32_t> last_process;
  for (const TrackId id : order) {
    new_ids[id] = static_cast<TrackId>(tracks.size());
    Track& track = tracks.emplace_back(std::move(trace.tracks[id]));
    if (std::exchange(last_process, track.process) != track.process)
      processes.push_back(std::move(trace.processes[track.process]));
    track.process = static_cast<uint32_t>(processes.size() - 1);
  }
  for (const auto& [from, to] : joined) new_ids[from] = new_ids[to];
  for (TrackId& track : trace.slices.track) track = new_ids[track];
  trace.tracks = std::move(tracks);
  trace.processes = std::move(processes);
  return new_ids;
}

}  // namespace loopscope::inline trace
