#pragma once

#include <limits>
#include <span>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// The dependency graph of a trace, in the form that a replay needs: each edge has its delay.
///
/// The host is modelled as *programs*. A program is the thread that runs the steps, together with
/// the threads that run its backward passes. Its time passes as it was recorded, except in its
/// *blocks*, where it waits for work. Every other thread keeps pace with a program of its rank.
///
/// A *node* is a piece of device work, or a collective that a thread of the host runs. The edge
/// that was ready last keeps its recorded delay. Every other edge gets the delay that is typical of
/// its kind, since its own was hidden. The graph also has edges that held nothing back in the
/// recording, such as that of a synchronisation which found its work done, because they would once
/// something else is faster.
class ReplayGraph {
 public:
  using NodeId = int32_t;
  static constexpr NodeId kNoNode = -1;
  static constexpr uint32_t kNoProgram = std::numeric_limits<uint32_t>::max();

  struct Edge {
    NodeId on = kNoNode;
    int64_t delay = 0;  ///< After the end of that node. It is negative where the two overlap.
  };

  struct Node {
    SliceId slice = kNoSlice;
    SliceId launch = kNoSlice;
    uint32_t program = kNoProgram;  ///< Of its launch.
    uint32_t first_edge = 0;
    int64_t launched_at = 0;  ///< On the host's recorded clock.
    int64_t launch_delay = 0;
    /// How much of its delay is beyond the typical one. It comes on top of the edge that was last.
    int64_t extra_delay = 0;
    int32_t last_edge = -1;   ///< Its index among the node's edges, or -1 for the launch.
    int32_t collective = -1;  ///< An index into `collectives`.
  };

  /// A time in which a program waits. It ends `tail_ns` after it began or after its nodes ended.
  struct Block {
    TimeSpan span;
    SliceId call = kNoSlice;  ///< None where the thread only stands idle.
    int64_t tail_ns = 0;
    std::vector<NodeId> nodes;
  };

  struct Program {
    TrackId thread = 0;
    std::vector<Block> blocks;  ///< In order of time. They do not overlap.
    int64_t end = kAllTime.begin;
  };

  /// The moment at which a step begins or ends: the later of a time on the host and one of a node.
  struct Boundary {
    uint32_t program = kNoProgram;
    int64_t host_time = 0;
    NodeId node = kNoNode;
    bool is_start_of_node = false;
    int64_t offset = 0;  ///< From the node's end.
  };

  struct Step {
    Boundary begin;
    Boundary end;
  };

  explicit ReplayGraph(const Analysis& analysis);

  const Analysis& analysis() const { return analysis_; }
  /// In order of their slices.
  const std::vector<Node>& nodes() const { return nodes_; }
  std::span<const Edge> EdgesOf(NodeId node) const;
  TimeSpan SpanOfNode(NodeId node) const { return SpanOf(analysis_.trace(), nodes_[node].slice); }
  /// Whether it was queued before the recording.
  bool IsBacklog(NodeId node) const {
    return nodes_[node].launch == kNoSlice && analysis_.StepOf(nodes_[node].slice) < 0;
  }
  NodeId NodeOf(SliceId slice) const { return slice != kNoSlice ? node_of_[slice] : kNoNode; }
  const std::vector<Program>& programs() const { return programs_; }
  /// The program that a track's time follows. A rank without a host has none.
  uint32_t ProgramOf(TrackId track) const { return program_of_track_[track]; }
  /// Whether the track is a part of that program, and does not only keep pace with it.
  bool Drives(TrackId track) const { return drives_[track]; }
  /// The parts of each collective whose ranks are loaded.
  const std::vector<std::vector<NodeId>>& collectives() const { return collectives_; }
  /// Collectives are matched only in the analysis's steps. A change outside those would let ranks
  /// drift apart, so it is not made.
  bool changes_only_steps() const { return !collectives_.empty(); }
  /// One for each of the analysis's steps.
  const std::vector<Step>& steps() const { return steps_; }
  /// Whether the trace ties the devices to the host. It does not if a tenth of the steps' work
  /// lacks its launch.
  bool is_connected() const { return is_connected_; }
  /// Whether streams wait for each other, and the trace does not say which for which.
  bool guesses_waits() const { return guesses_waits_; }

 private:
  class Builder;

  const Analysis& analysis_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<NodeId> node_of_;
  std::vector<Program> programs_;
  std::vector<uint32_t> program_of_track_;
  std::vector<bool> drives_;
  std::vector<std::vector<NodeId>> collectives_;
  std::vector<Step> steps_;
  bool is_connected_ = true;
  bool guesses_waits_ = false;
};

}  // namespace loopscope::inline analysis
