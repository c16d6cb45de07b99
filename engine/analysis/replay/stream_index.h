#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/replay/replay_graph.h"

namespace loopscope::inline analysis {

/// The nodes of a replay's graph by stream, for finding its edges, blocks and boundaries.
struct StreamIndex {
  using NodeId = ReplayGraph::NodeId;

  /// The graph must have its nodes, and need have nothing else.
  explicit StreamIndex(const ReplayGraph& graph);

  NodeId LastLaunchedBefore(TrackId stream, int64_t time) const;
  /// The ends of all branches of a replayed CUDA graph, if `node` is the end of one. Whatever
  /// follows that graph waits for all of them.
  std::span<const NodeId> TailsBeside(NodeId node) const;

  std::vector<std::vector<NodeId>> nodes_of_track;
  std::vector<std::vector<TrackId>> of_cycle;
  /// By its launch, the last node of each stream of a CUDA graph that runs on several.
  std::unordered_map<SliceId, std::vector<NodeId>> tails_of_replay;

 private:
  void FindLaunchTimes();
  void FindBranchedReplays();

  const ReplayGraph& graph_;
  std::vector<std::vector<int64_t>> launch_times_;  // For each node of each track. They never fall.
};

}  // namespace loopscope::inline analysis
