#include "analysis/replay/step_boundaries.h"

namespace loopscope::inline analysis {
namespace {

class BoundaryFinder {
 public:
  BoundaryFinder(const ReplayGraph& graph, const StreamIndex& streams)
      : graph_(graph), streams_(streams) {}

  std::vector<ReplayGraph::Step> Find() && {
    for (size_t step = 0; step < analysis_.steps().size(); ++step) AddStep(step);
    return std::move(steps_);
  }

 private:
  using NodeId = ReplayGraph::NodeId;
  static constexpr NodeId kNoNode = ReplayGraph::kNoNode;
  static constexpr uint32_t kNoProgram = ReplayGraph::kNoProgram;
  using Boundary = ReplayGraph::Boundary;

  bool IsOnHost(SliceId slice) const { return slice != kNoSlice && !trace_.IsOfDevice(slice); }

  // The work of a cycle that ended last, among what was launched before `host_time`, or for a
  // window of time, among what had ended by `time`.
  NodeId LastWorkAt(uint32_t cycle, int64_t host_time, int64_t time) {
    NodeId last = kNoNode;
    for (const TrackId stream : streams_.of_cycle[cycle]) {
      const std::vector<NodeId>& nodes = streams_.nodes_of_track[stream];
      NodeId node = kNoNode;
      if (!analysis_.steps_are_windows()) {
        node = streams_.LastLaunchedBefore(stream, host_time);
      } else if (const auto after = std::ranges::partition_point(
                     nodes, [&](NodeId one) { return graph_.SpanOfNode(one).end <= time; });
                 after != nodes.begin()) {
        node = after[-1];
      }
      if (node != kNoNode &&
          (last == kNoNode || graph_.SpanOfNode(node).end > graph_.SpanOfNode(last).end))
        last = node;
    }
    return last;
  }

  // Work that ran past the boundary may do so by as much again, as the end of one step's work
  // overlaps the beginning of the next step on the host.
  Boundary BoundaryAt(const TraceStep& step, uint32_t program, int64_t host_time, int64_t time) {
    const int64_t host_end = program != kNoProgram ? graph_.programs()[program].end : host_time;
    Boundary boundary{program, host_time, LastWorkAt(step.cycle, host_time, time)};
    if (boundary.node == kNoNode) return boundary;
    const int64_t after_work = time - graph_.SpanOfNode(boundary.node).end;
    // The time after the host's last slice passes only for as long as the device is at work.
    if (after_work <= 0) boundary.host_time = std::min(host_time, host_end);
    boundary.offset = program != kNoProgram ? std::min<int64_t>(after_work, 0) : after_work;
    return boundary;
  }

  // Behind work that is not recorded, a step begins with the first work of its own.
  Boundary BeginningOf(const TraceStep& step, uint32_t program, int64_t host_time) {
    Boundary boundary = BoundaryAt(step, program, host_time, step.span.begin);
    if (step.span.begin <= host_time ||
        (boundary.node != kNoNode && graph_.SpanOfNode(boundary.node).end >= step.span.begin))
      return boundary;
    for (const TrackId stream : streams_.of_cycle[step.cycle]) {
      const std::vector<NodeId>& nodes = streams_.nodes_of_track[stream];
      const auto first = std::ranges::partition_point(
          nodes, [&](NodeId node) { return graph_.SpanOfNode(node).begin < step.span.begin; });
      if (first != nodes.end() && graph_.SpanOfNode(*first).begin == step.span.begin)
        return {program, host_time, *first, true};
    }
    return boundary;
  }

  void AddStep(size_t index) {
    const TraceStep& step = analysis_.steps()[index];
    if (const NodeId marker = graph_.NodeOf(step.slice); marker != kNoNode) {
      const std::vector<NodeId>& stream = streams_.nodes_of_track[trace_.slices.track[step.slice]];
      const auto next = std::ranges::partition_point(
          stream, [&](NodeId node) { return graph_.SpanOfNode(node).begin < step.span.end; });
      const bool is_followed =
          next != stream.end() && graph_.SpanOfNode(*next).begin == step.span.end;
      steps_.push_back({{.node = marker, .is_start_of_node = true},
                        is_followed ? Boundary{.node = *next, .is_start_of_node = true}
                                    : BoundaryAt(step, kNoProgram, step.span.end, step.span.end)});
      return;
    }
    uint32_t program =
        IsOnHost(step.slice) ? graph_.ProgramOf(trace_.slices.track[step.slice]) : kNoProgram;
    for (uint32_t one = 0; step.slice == kNoSlice && one < graph_.programs().size(); ++one) {
      if (analysis_.CycleOfTrack(graph_.programs()[one].thread) == step.cycle) program = one;
    }
    const TimeSpan on_host = IsOnHost(step.slice) && !analysis_.marked().are_periods
                                 ? SpanOf(trace_, step.slice)
                                 : step.span;
    steps_.push_back({BeginningOf(step, program, on_host.begin),
                      BoundaryAt(step, program, on_host.end, step.span.end)});
  }

  const ReplayGraph& graph_;
  const StreamIndex& streams_;
  const Analysis& analysis_ = graph_.analysis();
  const Trace& trace_ = analysis_.trace();
  std::vector<ReplayGraph::Step> steps_;
};

}  // namespace

std::vector<ReplayGraph::Step> FindStepBoundaries(const ReplayGraph& graph,
                                                  const StreamIndex& streams) {
  return BoundaryFinder(graph, streams).Find();
}

}  // namespace loopscope::inline analysis
