#include "analysis/replay/stream_index.h"

#include <map>

namespace loopscope::inline analysis {

StreamIndex::StreamIndex(const ReplayGraph& graph)
    : nodes_of_track(graph.analysis().trace().tracks.size()),
      of_cycle(graph.analysis().cycles().size()),
      graph_(graph) {
  for (NodeId id = 0; const ReplayGraph::Node& node : graph.nodes()) {
    const TrackId track = graph.analysis().trace().slices.track[node.slice];
    const bool is_on_device = node.launch != node.slice;
    if (nodes_of_track[track].empty() && is_on_device)
      of_cycle[graph.analysis().CycleOfTrack(track)].push_back(track);
    nodes_of_track[track].push_back(id++);
  }
  FindLaunchTimes();
  FindBranchedReplays();
}

// Work without a launch counts from its start, unless it was queued before the recording.
void StreamIndex::FindLaunchTimes() {
  const Trace& trace = graph_.analysis().trace();
  for (const std::vector<NodeId>& nodes : nodes_of_track) {
    std::vector<int64_t>& times = launch_times_.emplace_back(nodes.size());
    int64_t next = kAllTime.end;
    for (size_t i = nodes.size(); i-- > 0;) {
      const ReplayGraph::Node& node = graph_.nodes()[nodes[i]];
      next = std::min(next, trace.slices.start[node.launch != kNoSlice ? node.launch : node.slice]);
      times[i] = next;
    }
    for (size_t i = 0; i < nodes.size() && graph_.IsBacklog(nodes[i]); ++i)
      times[i] = kAllTime.begin;
  }
}

void StreamIndex::FindBranchedReplays() {
  const Trace& trace = graph_.analysis().trace();
  std::map<TrackId, NodeId> tails;
  const std::span<const Link> links = trace.launches.all();
  for (size_t index = 0; index < links.size(); ++index) {
    const auto [launch, work] = links[index];
    if (trace.PurposeOf(launch) != Purpose::kReplaying) continue;
    if (graph_.NodeOf(work) != ReplayGraph::kNoNode)
      tails[trace.slices.track[work]] = graph_.NodeOf(work);
    if (index + 1 < links.size() && links[index + 1].from == launch) continue;
    if (tails.size() > 1) {
      for (const auto& [stream, node] : tails) tails_of_replay[launch].push_back(node);
    }
    tails.clear();
  }
}

StreamIndex::NodeId StreamIndex::LastLaunchedBefore(TrackId stream, int64_t time) const {
  const std::vector<int64_t>& times = launch_times_[stream];
  const auto after = std::ranges::lower_bound(times, time);
  return after != times.begin() ? nodes_of_track[stream][after - times.begin() - 1]
                                : ReplayGraph::kNoNode;
}

std::span<const StreamIndex::NodeId> StreamIndex::TailsBeside(NodeId node) const {
  const auto tails = tails_of_replay.find(graph_.nodes()[node].launch);
  if (tails == tails_of_replay.end() || std::ranges::count(tails->second, node) == 0) return {};
  return tails->second;
}

}  // namespace loopscope::inline analysis
