#pragma once

#include <vector>

#include "analysis/replay/scenario.h"

namespace loopscope::inline analysis {

/// When everything would have happened in a scenario.
///
/// Nodes are placed in the order in which they were recorded, each at the latest of its edges. A
/// program's clock is a function from recorded time to replayed time. It runs at the scenario's
/// speed, and is set anew at the end of each block. Blocks and the ends of collectives are worked
/// out when they are first asked for, since all that they depend on has been placed by then.
class ReplayedTimes {
 public:
  ReplayedTimes(const ReplayGraph& graph, const Scenario& scenario);

  /// One for each of the analysis's steps.
  const std::vector<TimeSpan>& steps() const { return steps_; }
  /// The time of an average step in the long run. A recording has few steps, and a queue can hide
  /// in those that the host or a stream could not keep up, so this is never less than their work.
  double mean_step_ns() const { return mean_step_ns_; }
  /// Nothing for a slice that is not replayed, such as a range that is drawn on a device's track.
  std::optional<TimeSpan> SpanOfSlice(SliceId slice);

 private:
  using NodeId = ReplayGraph::NodeId;

  // From `time` on, the host's work takes `factor` times as long.
  struct Stretch {
    int64_t time = 0;
    double factor = 1;
    double saved_ns = 0;  // Before `time`.
    bool removes_calls = false;
  };
  struct Clock {
    std::vector<Stretch> stretches;
    std::vector<TimeSpan> blocks;  // Of the program's first blocks, as they are replayed.
    // Times are mostly asked for in order, so each search starts from the last one's result.
    size_t stretch = 0;
    size_t block = 0;
  };

  void SetSpeeds(uint32_t program);
  const Stretch& StretchAt(uint32_t program, int64_t time);
  int64_t ScaledLength(uint32_t program, TimeSpan span);
  int64_t AfterBlocks(uint32_t program, size_t blocks, int64_t time);
  void ReplayNextBlock(uint32_t program);
  int64_t HostTime(uint32_t program, int64_t time);
  void Place(NodeId node);
  int64_t EndOf(NodeId node);
  int64_t TimeOf(const ReplayGraph::Boundary& boundary, int64_t recorded);
  double SettledLength(std::span<const size_t> steps) const;
  std::vector<int64_t> DeviceWorkOfCycles();
  void MeasureSteps();
  double HostWorkOf(const ReplayGraph::Step& step);

  const ReplayGraph& graph_;
  const Scenario& scenario_;
  const Trace& trace_;
  std::vector<Clock> clocks_;
  std::vector<TimeSpan> nodes_;  // Of those that have been placed.
  std::vector<bool> has_met_;    // For a part of a collective, whether its end is final.
  std::vector<TimeSpan> steps_;
  double mean_step_ns_ = 0;
};

}  // namespace loopscope::inline analysis
