#pragma once

#include <string>
#include <vector>

#include "analysis/replay/replay_graph.h"

namespace loopscope::inline analysis {

/// One change that a user asks about.
struct WhatIf {
  enum class Subject : uint8_t {
    kName,    ///< Slices whose names have the regular expression `text`, with what they launch.
    kClass,   ///< The work of the class whose key is `text`.
    kModule,  ///< The modules with the path, name or class `text`, forward and backward.
    kLaunchOverhead,
    kCommunication,
    kCalls,  ///< As `kName`, but `text` is the whole name, as analyses group slices by it.
  };

  Subject subject = Subject::kName;
  std::string text;
  double factor = 0;  ///< It multiplies their time, so 0 removes them.

  friend bool operator==(const WhatIf&, const WhatIf&) = default;
};

/// What a replay does differently from the recording.
class Scenario {
 public:
  /// Times of the host that one change multiplies by a factor.
  struct HostChange {
    double factor = 0;
    std::vector<std::vector<TimeSpan>> spans;  ///< For each program, in any order.
    /// Whether a blocking call in those times goes too, and not only the host's own work.
    bool removes_calls = false;
  };

  /// What a change has found to act on.
  struct Matches {
    std::vector<SliceId> slices;  ///< In order.
    int64_t ns = 0;               ///< Of those in the analysis's steps.
    int64_t unreplayed_ns = 0;    ///< The part of that on threads that only keep pace.
  };

  explicit Scenario(const ReplayGraph& graph) : graph_(graph) {}

  /// An expression or a class that is not valid is an input error.
  Matches Add(const WhatIf& change);
  /// Scales slices of any kind, and the work that those on the host launch.
  Matches ScaleSlices(std::vector<SliceId> slices, double factor);
  /// Removes the host's time in these spans, though not its waits.
  void RemoveHostTime(std::vector<std::vector<TimeSpan>> spans_of_program);
  /// The host no longer waits in calls that synchronise.
  void RemoveSynchronisations() { synchronises_ = false; }
  /// Each of these pieces of work starts as soon as its launch and its own stream allow.
  void RemoveDelaysBefore(std::span<const SliceId> work, bool of_other_streams);

  double FactorOf(ReplayGraph::NodeId node) const { return factors_.empty() ? 1 : factors_[node]; }
  enum class Delay : uint8_t { kAsRecorded, kTypical, kNone, kNoneAndOwnStream };
  Delay DelayOf(ReplayGraph::NodeId node) const {
    return delays_.empty() ? Delay::kAsRecorded : delays_[node];
  }
  /// Work no longer waits for longer than is typical without a recorded cause.
  void RemoveUnexplainedDelays();
  const std::vector<HostChange>& host_changes() const { return host_changes_; }
  bool synchronises() const { return synchronises_; }

 private:
  void ScaleNode(ReplayGraph::NodeId node, double factor);
  Matches RemoveLaunchOverhead();

  const ReplayGraph& graph_;
  std::vector<double> factors_;  // For each node, or empty.
  std::vector<Delay> delays_;
  std::vector<HostChange> host_changes_;
  bool synchronises_ = true;
  double slowdown_ = 1;  // The most that all changes together multiply any time by.
};

}  // namespace loopscope::inline analysis
