#include "analysis/replay/replayed_times.h"

#include <cmath>
#include <tuple>

namespace loopscope::inline analysis {
namespace {

int64_t ScaledBy(int64_t ns, double factor) {
  return factor == 1 ? ns : std::llround(static_cast<double>(ns) * factor);
}

// How many of the first items satisfy `is_before`. `hint` is a likely answer, and gets this one.
template <class Items, class IsBefore>
size_t CountBefore(const Items& items, size_t& hint, const IsBefore& is_before) {
  for (const size_t guess : {hint, hint + 1}) {
    if (guess <= items.size() && (guess == 0 || is_before(items[guess - 1])) &&
        (guess == items.size() || !is_before(items[guess])))
      return hint = guess;
  }
  return hint = std::ranges::partition_point(items, is_before) - items.begin();
}

}  // namespace

ReplayedTimes::ReplayedTimes(const ReplayGraph& graph, const Scenario& scenario)
    : graph_(graph),
      scenario_(scenario),
      trace_(graph.analysis().trace()),
      clocks_(graph.programs().size()),
      has_met_(graph.nodes().size()) {
  for (uint32_t program = 0; program < clocks_.size(); ++program) SetSpeeds(program);
  nodes_.reserve(graph.nodes().size());
  for (const NodeId node : SliceIds(static_cast<NodeId>(graph.nodes().size()))) Place(node);
  MeasureSteps();
}

// Where several changes cover one time, their factors multiply.
void ReplayedTimes::SetSpeeds(uint32_t program) {
  const std::vector<Scenario::HostChange>& changes = scenario_.host_changes();
  const TimeSpan whole{trace_.start_time, trace_.end_time};
  Coverage steps;
  for (const ReplayGraph::Step& step : graph_.steps()) {
    if (step.begin.program == program) steps.Add({step.begin.host_time, step.end.host_time});
  }
  const std::vector<TimeSpan> changeable =
      graph_.changes_only_steps() ? steps.Spans(whole) : std::vector{whole};
  std::vector<std::tuple<int64_t, size_t, int>> edges;  // A time, a change, and +1 or -1.
  for (size_t change = 0; change < changes.size(); ++change) {
    std::vector<TimeSpan> spans = changes[change].spans[program];
    if (!std::ranges::is_sorted(spans, {}, &TimeSpan::begin))
      std::ranges::sort(spans, {}, &TimeSpan::begin);
    Coverage all;
    for (const TimeSpan& span : spans) all.Add(span);
    const auto earlier = std::ssize(edges);
    for (const TimeSpan& window : changeable) {
      for (const TimeSpan& span : all.Spans(window)) {
        edges.emplace_back(span.begin, change, 1);
        edges.emplace_back(span.end, change, -1);
      }
    }
    std::ranges::inplace_merge(edges, edges.begin() + earlier, {},
                               [](const auto& edge) { return std::get<0>(edge); });
  }

  std::vector<Stretch>& stretches = clocks_[program].stretches;
  stretches.reserve(edges.size() + 1);
  stretches.push_back({trace_.start_time});
  std::vector<int> depths(changes.size());
  for (const auto& [time, change, step] : edges) {
    depths[change] += step;
    const Stretch& last = stretches.back();
    Stretch next{time, 1,
                 last.saved_ns + (1 - last.factor) * static_cast<double>(time - last.time)};
    for (size_t index = 0; index < changes.size(); ++index) {
      if (depths[index] <= 0) continue;
      next.factor *= changes[index].factor;
      next.removes_calls = next.removes_calls || changes[index].removes_calls;
    }
    stretches.push_back(next);
  }
}

const ReplayedTimes::Stretch& ReplayedTimes::StretchAt(uint32_t program, int64_t time) {
  Clock& clock = clocks_[program];
  const size_t begun = CountBefore(clock.stretches, clock.stretch,
                                   [time](const Stretch& one) { return one.time <= time; });
  return clock.stretches[std::max<size_t>(begun, 1) - 1];
}

int64_t ReplayedTimes::ScaledLength(uint32_t program, TimeSpan span) {
  if (clocks_[program].stretches.size() == 1) return span.length();
  const auto saved_before = [&](int64_t time) {
    const Stretch& stretch = StretchAt(program, time);
    return std::llround(stretch.saved_ns +
                        (1 - stretch.factor) * static_cast<double>(time - stretch.time));
  };
  const int64_t before = saved_before(span.begin);
  return span.length() - (saved_before(span.end) - before);
}

// For a time between the end of that many blocks and the beginning of the next.
int64_t ReplayedTimes::AfterBlocks(uint32_t program, size_t blocks, int64_t time) {
  if (blocks == 0) return trace_.start_time + ScaledLength(program, {trace_.start_time, time});
  return clocks_[program].blocks[blocks - 1].end +
         ScaledLength(program, {graph_.programs()[program].blocks[blocks - 1].span.end, time});
}

void ReplayedTimes::ReplayNextBlock(uint32_t program) {
  const size_t index = clocks_[program].blocks.size();
  const ReplayGraph::Block& block = graph_.programs()[program].blocks[index];
  const int64_t begin = AfterBlocks(program, index, block.span.begin);
  const Stretch stretch = StretchAt(program, block.span.begin + block.span.length() / 2);
  int64_t ready = begin;
  if (block.call == kNoSlice || (scenario_.synchronises() && !stretch.removes_calls)) {
    for (const NodeId node : block.nodes) {
      // A node that is not placed yet was recorded on a clock that is ahead. It keeps its distance.
      ready = std::max(
          ready, node < std::ssize(nodes_)
                     ? EndOf(node)
                     : begin + SpanOf(trace_, graph_.nodes()[node].slice).end - block.span.begin);
    }
  }
  // The tail is negative if the call returns before its work is quite done.
  clocks_[program].blocks.push_back(
      {begin, std::max(begin, ready + ScaledBy(block.tail_ns, stretch.factor))});
}

int64_t ReplayedTimes::HostTime(uint32_t program, int64_t time) {
  const std::vector<ReplayGraph::Block>& blocks = graph_.programs()[program].blocks;
  Clock& clock = clocks_[program];
  const size_t ended = CountBefore(blocks, clock.block, [time](const ReplayGraph::Block& block) {
    return block.span.end <= time && block.span.begin < time;
  });
  while (clock.blocks.size() < ended) ReplayNextBlock(program);
  if (ended == blocks.size() || time <= blocks[ended].span.begin)
    return AfterBlocks(program, ended, time);
  // Inside a block that is not over, time stands still.
  const TimeSpan span = blocks[ended].span;
  if (ended == clock.blocks.size()) return AfterBlocks(program, ended, span.begin);
  return clock.blocks[ended].begin +
         ScaledBy(clock.blocks[ended].length(),
                  static_cast<double>(time - span.begin) / static_cast<double>(span.length()));
}

void ReplayedTimes::Place(NodeId id) {
  using enum Scenario::Delay;
  const ReplayGraph::Node& node = graph_.nodes()[id];
  const Scenario::Delay delay = scenario_.DelayOf(id);
  const auto delayed = [&](int64_t typical, bool was_last) {
    if (delay >= kNone) return std::min<int64_t>(typical, 0);
    return typical + (was_last && delay == kAsRecorded ? node.extra_delay : 0);
  };
  std::optional<int64_t> start;
  if (node.program != ReplayGraph::kNoProgram)
    start =
        HostTime(node.program, node.launched_at) + delayed(node.launch_delay, node.last_edge < 0);
  for (int32_t index = 0; const ReplayGraph::Edge& edge : graph_.EdgesOf(id)) {
    const bool was_last = index++ == node.last_edge;
    if (delay == kNoneAndOwnStream &&
        trace_.slices.track[graph_.nodes()[edge.on].slice] != trace_.slices.track[node.slice])
      continue;
    // An overlap with earlier work shrinks with that work.
    const int64_t typical = edge.delay < 0
                                ? ScaledBy(edge.delay, std::min(1.0, scenario_.FactorOf(edge.on)))
                                : edge.delay;
    start = std::max(start.value_or(kAllTime.begin), EndOf(edge.on) + delayed(typical, was_last));
  }
  const TimeSpan recorded = SpanOf(trace_, node.slice);
  const int64_t begin = start.value_or(recorded.begin);
  nodes_.push_back({begin, begin + ScaledBy(recorded.length(), scenario_.FactorOf(id))});
}

// All ranks end a collective together, so each came as long before the end as its part lasted. That
// needs no common clock. The transfer begins when the last has come, and takes the shortest part.
int64_t ReplayedTimes::EndOf(NodeId id) {
  const ReplayGraph::Node& node = graph_.nodes()[id];
  if (node.collective < 0 || has_met_[id] || scenario_.FactorOf(id) == 0) return nodes_[id].end;
  has_met_[id] = true;
  const TimeSpan own = SpanOf(trace_, node.slice);
  int64_t all_come = nodes_[id].begin;
  int64_t transfer_ns = own.length();
  for (const NodeId part : graph_.collectives()[node.collective]) {
    const TimeSpan other = SpanOf(trace_, graph_.nodes()[part].slice);
    // A part that is not placed yet is taken to move as this one does.
    const int64_t shift =
        part < std::ssize(nodes_) ? nodes_[part].begin - other.begin : nodes_[id].begin - own.begin;
    all_come = std::max(all_come, own.end - other.length() + shift);
    transfer_ns = std::min(transfer_ns, other.length());
  }
  return nodes_[id].end = all_come + ScaledBy(transfer_ns, scenario_.FactorOf(id));
}

int64_t ReplayedTimes::TimeOf(const ReplayGraph::Boundary& boundary, int64_t recorded) {
  std::optional<int64_t> time;
  if (boundary.program != ReplayGraph::kNoProgram)
    time = HostTime(boundary.program, boundary.host_time);
  if (boundary.node == ReplayGraph::kNoNode) return time.value_or(recorded);
  const int64_t of_node =
      boundary.is_start_of_node ? nodes_[boundary.node].begin : EndOf(boundary.node);
  return std::max(time.value_or(kAllTime.begin), of_node + boundary.offset);
}

double ReplayedTimes::HostWorkOf(const ReplayGraph::Step& step) {
  const uint32_t program = step.end.program;
  if (program == ReplayGraph::kNoProgram || step.begin.program != program) return 0;
  const TimeSpan span{step.begin.host_time, step.end.host_time};
  int64_t ns = ScaledLength(program, span);
  const std::vector<ReplayGraph::Block>& blocks = graph_.programs()[program].blocks;
  for (auto block = std::ranges::partition_point(
           blocks, [&](const ReplayGraph::Block& one) { return one.span.end <= span.begin; });
       block != blocks.end() && block->span.begin < span.end; ++block)
    ns -= ScaledLength(program, block->span.Within(span));
  return static_cast<double>(ns);
}

// The first step begins with the queues as they were recorded, and takes longer or shorter while
// they settle. So unless it was unusual in itself, it is taken to change as the other steps do.
double ReplayedTimes::SettledLength(std::span<const size_t> steps) const {
  constexpr double kUsual = 0.1;
  const auto recorded = [&](size_t step) {
    return static_cast<double>(graph_.analysis().steps()[step].span.length());
  };
  double rest_recorded = 0;
  double rest = 0;
  for (const size_t step : steps.subspan(1)) {
    rest_recorded += recorded(step);
    rest += static_cast<double>(steps_[step].length());
  }
  const double first = recorded(steps[0]);
  const bool is_usual = std::abs(first * static_cast<double>(steps.size() - 1) - rest_recorded) <
                        kUsual * rest_recorded;
  return rest + (is_usual && !nodes_.empty() ? first * rest / rest_recorded
                                             : static_cast<double>(steps_[steps[0]].length()));
}

// For each cycle, the time of its busiest stream in the steps.
std::vector<int64_t> ReplayedTimes::DeviceWorkOfCycles() {
  const Analysis& analysis = graph_.analysis();
  std::vector<int64_t> of_stream(trace_.tracks.size());
  std::vector<int64_t> reached(trace_.tracks.size(), kAllTime.begin);
  for (NodeId node = 0; node < std::ssize(nodes_) && !analysis.steps_are_windows(); ++node) {
    const SliceId slice = graph_.nodes()[node].slice;
    if (analysis.StepOf(slice) < 0) continue;
    const TrackId stream = trace_.slices.track[slice];
    // A collective's wait is no work, and may belong to the first step's settling.
    const TimeSpan span = graph_.nodes()[node].collective < 0 ? nodes_[node] : TimeSpan();
    of_stream[stream] += span.Overlap({reached[stream], kAllTime.end});
    reached[stream] = std::max(reached[stream], span.end);
  }
  std::vector<int64_t> of_cycle(analysis.cycles().size());
  for (TrackId stream = 0; stream < of_stream.size(); ++stream) {
    int64_t& busiest = of_cycle[analysis.CycleOfTrack(stream)];
    busiest = std::max(busiest, of_stream[stream]);
  }
  return of_cycle;
}

void ReplayedTimes::MeasureSteps() {
  const Analysis& analysis = graph_.analysis();
  std::vector<std::vector<size_t>> steps_of_cycle(analysis.cycles().size());
  std::vector<double> host_ns(analysis.cycles().size());
  for (size_t index = 0; const ReplayGraph::Step& step : graph_.steps()) {
    const TraceStep& recorded = analysis.steps()[index];
    steps_of_cycle[recorded.cycle].push_back(index++);
    const int64_t begin = TimeOf(step.begin, recorded.span.begin);
    steps_.push_back({begin, std::max(begin, TimeOf(step.end, recorded.span.end))});
    // A step that is timed on the device may be shorter than the host's part in it.
    const auto on_host = static_cast<double>(step.end.host_time - step.begin.host_time);
    if (on_host > 0)
      host_ns[recorded.cycle] +=
          HostWorkOf(step) * std::min(1.0, static_cast<double>(recorded.span.length()) / on_host);
  }
  const std::vector<int64_t> device_ns = DeviceWorkOfCycles();
  double slowest_ns = 0;
  for (size_t cycle = 0; const std::vector<size_t>& steps : steps_of_cycle) {
    if (!steps.empty()) {
      const double ns =
          std::max({SettledLength(steps), host_ns[cycle], static_cast<double>(device_ns[cycle])});
      mean_step_ns_ += ns / static_cast<double>(steps_.size());
      slowest_ns = std::max(slowest_ns, ns / static_cast<double>(steps.size()));
    }
    ++cycle;
  }
  // Ranks that no longer wait for each other still make one job, at the pace of the slowest.
  if (std::ranges::any_of(graph_.collectives(), [this](const std::vector<NodeId>& parts) {
        return !parts.empty() && scenario_.FactorOf(parts[0]) == 0;
      }))
    mean_step_ns_ = slowest_ns;
}

std::optional<TimeSpan> ReplayedTimes::SpanOfSlice(SliceId slice) {
  if (const NodeId node = graph_.NodeOf(slice); node != ReplayGraph::kNoNode)
    return TimeSpan{nodes_[node].begin, EndOf(node)};
  const uint32_t program = graph_.ProgramOf(trace_.slices.track[slice]);
  if (program == ReplayGraph::kNoProgram || !IsHostWork(graph_.analysis().Kind(slice)))
    return std::nullopt;
  const TimeSpan span = SpanOf(trace_, slice);
  const int64_t end = HostTime(program, span.end);
  return TimeSpan{std::min(HostTime(program, span.begin), end), end};
}

}  // namespace loopscope::inline analysis
