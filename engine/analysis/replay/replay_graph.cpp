#include "analysis/replay/replay_graph.h"

#include "analysis/collective_matcher.h"
#include "analysis/replay/host_blocks.h"
#include "analysis/replay/step_boundaries.h"
#include "analysis/statistics.h"
#include "support/parallel.h"

#include <memory>
#include <unordered_map>

namespace loopscope::inline analysis {

class ReplayGraph::Builder {
 public:
  explicit Builder(ReplayGraph& graph)
      : graph_(graph), analysis_(graph.analysis_), trace_(analysis_.trace()) {}

  void Build() {
    FindPrograms();
    AddNodes();
    CheckConnection();
    std::unique_ptr<const StreamIndex> index;
    Together([this] { FindStreamWaits(); },
             [&] {
               index = std::make_unique<StreamIndex>(graph_);
               JoinCollectives();
             });
    const StreamIndex& streams = *index;
    MeasureTypicalDelays(streams);
    graph_.guesses_waits_ = !event_before_launch_.empty() || !streams.tails_of_replay.empty();
    std::vector<std::vector<Block>> blocks;
    // One job adds the blocks, and each of the others finds the edges of some nodes.
    constexpr size_t kNodesInAJob = 1 << 14;
    const size_t nodes = graph_.nodes_.size();
    std::vector<std::vector<Edge>> edges((nodes + kNodesInAJob - 1) / kNodesInAJob);
    InParallel(edges.size() + 1, [&](size_t job) {
      if (job == 0) {
        blocks = FindHostBlocks(graph_, streams);
        return;
      }
      StopIfCancelled();
      for (size_t node = (job - 1) * kNodesInAJob; node < std::min(nodes, job * kNodesInAJob);
           ++node)
        AddEdges(streams, static_cast<NodeId>(node), edges[job - 1]);
    });
    for (size_t node = 0, before = 0; node < nodes; ++node) {
      if (node % kNodesInAJob == 0) {
        const std::vector<Edge>& own = edges[node / kNodesInAJob];
        before = graph_.edges_.size();
        graph_.edges_.insert(graph_.edges_.end(), own.begin(), own.end());
      }
      graph_.nodes_[node].first_edge += static_cast<uint32_t>(before);
    }
    for (size_t program = 0; program < blocks.size(); ++program)
      graph_.programs_[program].blocks = std::move(blocks[program]);
    graph_.steps_ = FindStepBoundaries(graph_, streams);
  }

 private:
  TrackId ThreadOf(SliceId slice) const {
    return analysis_.graph().ProgramOf(trace_.slices.track[slice]);
  }
  // How much each thread does: its launches, or without a device its time in operators.
  std::vector<double> LoadOfThreads() {
    std::vector<double> load(trace_.tracks.size());
    for (const GpuDevice& device : analysis_.devices()) {
      for (const auto& [launch, work] : device.work) {
        if (launch != kNoSlice)
          load[ThreadOf(launch)] += analysis_.Kind(work) == SliceKind::kCopy ? 0.01 : 1;
      }
    }
    end_of_thread_.assign(trace_.tracks.size(), kAllTime.begin);
    for (const SliceId slice : trace_.ids()) {
      if (!IsHostWork(analysis_.Kind(slice))) continue;
      int64_t& end = end_of_thread_[ThreadOf(slice)];
      end = std::max(end, SpanOf(trace_, slice).end);
      if (analysis_.devices().empty() && trace_.PurposeOf(slice) != Purpose::kCollective)
        load[ThreadOf(slice)] += static_cast<double>(trace_.slices.self[slice]);
    }
    return load;
  }

  uint32_t ProgramFor(TrackId thread) {
    if (!graph_.drives_[thread]) {
      graph_.drives_[thread] = true;
      graph_.program_of_track_[thread] = static_cast<uint32_t>(graph_.programs_.size());
      graph_.programs_.push_back({.thread = thread, .end = trace_.start_time});
    }
    return graph_.program_of_track_[thread];
  }

  // Where steps are marked on a thread that hands the launching to another, both are one program.
  void FindPrograms() {
    const size_t tracks = trace_.tracks.size();
    graph_.program_of_track_.assign(tracks, kNoProgram);
    graph_.drives_.assign(tracks, false);
    const std::vector<double> load = LoadOfThreads();
    std::vector<uint32_t> program_of_cycle(analysis_.cycles().size(), kNoProgram);
    for (const TraceStep& step : analysis_.marked().steps) {
      if (!trace_.IsOfDevice(step.slice))
        program_of_cycle[step.cycle] = ProgramFor(ThreadOf(step.slice));
    }
    std::vector<std::optional<TrackId>> busiest(analysis_.cycles().size());
    for (TrackId track = 0; track < tracks; ++track) {
      std::optional<TrackId>& best = busiest[analysis_.CycleOfTrack(track)];
      if (load[track] > (best ? load[*best] : 0)) best = track;
    }
    for (size_t cycle = 0; cycle < busiest.size(); ++cycle) {
      const std::optional<TrackId> thread = busiest[cycle];
      if (!thread || graph_.drives_[*thread]) continue;
      if (program_of_cycle[cycle] == kNoProgram) {
        program_of_cycle[cycle] = ProgramFor(*thread);
      } else if (!analysis_.devices().empty()) {
        graph_.drives_[*thread] = true;
      }
    }
    for (TrackId track = 0; track < tracks; ++track) {
      if (graph_.program_of_track_[track] == kNoProgram)
        graph_.program_of_track_[track] = program_of_cycle[analysis_.CycleOfTrack(track)];
    }
    for (TrackId track = 0; track < tracks; ++track) {
      const TrackId caller = analysis_.graph().ProgramOf(track);
      graph_.program_of_track_[track] = graph_.program_of_track_[caller];
      graph_.drives_[track] = graph_.drives_[caller];
      if (!graph_.drives_[track]) continue;
      int64_t& end = graph_.programs_[graph_.program_of_track_[track]].end;
      end = std::max(end, end_of_thread_[track]);
    }
  }

  void AddNodes() {
    size_t work = 0;
    for (const GpuDevice& device : analysis_.devices()) work += device.work.size();
    graph_.nodes_.reserve(work);
    graph_.node_of_.assign(trace_.size(), kNoNode);
    const std::span<const Link> launches = trace_.launches.by_target();
    auto link = launches.begin();
    for (const SliceId slice : trace_.ids()) {
      const SliceKind kind = analysis_.Kind(slice);
      const bool is_host_collective = analysis_.devices().empty() && IsHostWork(kind) &&
                                      trace_.PurposeOf(slice) == Purpose::kCollective;
      if (!IsDeviceWork(kind) && !is_host_collective) continue;
      while (link != launches.end() && link->to < slice) ++link;
      Node node{slice, is_host_collective ? slice : kNoSlice};
      if (link != launches.end() && link->to == slice) node.launch = link->from;
      if (node.launch != kNoSlice)
        node.program = graph_.ProgramOf(trace_.slices.track[node.launch]);
      graph_.node_of_[slice] = static_cast<NodeId>(graph_.nodes_.size());
      graph_.nodes_.push_back(node);
    }
  }

  void CheckConnection() {
    constexpr int64_t kLaunchedForEachOther = 9;
    int64_t balance = 0;
    for (const Node& node : graph_.nodes_) {
      if (analysis_.StepOf(node.slice) < 0) continue;
      const int64_t ns = trace_.slices.duration[node.slice] / (kLaunchedForEachOther + 1);
      balance += node.launch != kNoSlice ? ns : -kLaunchedForEachOther * ns;
    }
    graph_.is_connected_ = balance >= 0;
  }

  // Between pieces of work that were queued in time, and from a launch to work on an idle stream.
  void MeasureTypicalDelays(const StreamIndex& streams) {
    constexpr size_t kEnough = 10'000;
    std::vector<int64_t> queued;
    std::vector<int64_t> launched;
    for (const std::vector<NodeId>& stream : streams.nodes_of_track) {
      for (size_t i = 1; i < std::min(stream.size(), kEnough); ++i) {
        const SliceId launch = graph_.nodes_[stream[i]].launch;
        if (launch == kNoSlice) continue;
        const int64_t before = graph_.SpanOfNode(stream[i - 1]).end;
        const int64_t returned = SpanOf(trace_, launch).end;
        const int64_t delay = graph_.SpanOfNode(stream[i]).begin - std::max(before, returned);
        if (delay <= DependencyGraph::kLongestStartNanos)
          (returned > before ? launched : queued).push_back(std::max<int64_t>(delay, 0));
      }
    }
    if (!queued.empty()) queued_delay_ = SpreadOf(std::move(queued)).median;
    if (!launched.empty()) launch_delay_ = SpreadOf(std::move(launched)).median;
  }

  // A call that makes a stream wait does not say which stream, or for which event, unless the trace
  // records its waits. It is taken to hold back the next launch, until the latest event.
  void FindStreamWaits() {
    if (!trace_.meaning.waits.empty() || analysis_.devices().empty()) return;
    std::vector<int64_t> recorded(graph_.programs_.size(), kAllTime.begin);
    std::vector<std::optional<int64_t>> awaited(graph_.programs_.size());
    for (const SliceId slice : trace_.ids()) {
      const TrackId track = trace_.slices.track[slice];
      if (analysis_.Kind(slice) != SliceKind::kRuntime || !graph_.Drives(track)) continue;
      const uint32_t program = graph_.ProgramOf(track);
      std::optional<int64_t>& event = awaited[program];
      if (trace_.PurposeOf(slice) == Purpose::kRecordingEvent) {
        recorded[program] = trace_.slices.start[slice];
      } else if (trace_.PurposeOf(slice) == Purpose::kQueueingWait) {
        event =
            recorded[program] != kAllTime.begin ? recorded[program] : trace_.slices.start[slice];
      } else if (event && !trace_.launches.From(slice).empty()) {
        event_before_launch_[slice] = *event;
        event.reset();
      }
    }
  }

  // Waits between streams that the trace does not record. A communication library always waits for
  // the stream that computed its input. A guess is dropped if the recorded times contradict it.
  void AddLikelyWaits(const StreamIndex& streams, NodeId id, std::vector<Dependency>& all) {
    const Node& node = graph_.nodes_[id];
    const TrackId own = trace_.slices.track[node.slice];
    const auto add = [&](NodeId on) {
      if (on != kNoNode && on < id && graph_.SpanOfNode(on).end <= graph_.SpanOfNode(id).begin)
        all.push_back(
            {Dependency::Kind::kEvent, graph_.nodes_[on].slice, graph_.SpanOfNode(on).end});
    };
    if (const NodeId before = graph_.NodeOf(all[0].on); before != kNoNode) {
      for (const NodeId tail : streams.TailsBeside(before)) add(tail);
    }
    // In a graph, a branch that has come to rest is joined by the next work of another.
    if (const auto tails = streams.tails_of_replay.find(node.launch);
        tails != streams.tails_of_replay.end()) {
      for (const NodeId tail : tails->second) {
        const std::vector<NodeId>& branch =
            streams.nodes_of_track[trace_.slices.track[graph_.nodes_[tail].slice]];
        if (const auto next = std::ranges::lower_bound(branch, id); next != branch.begin())
          add(next[-1]);
      }
    }
    const auto event = event_before_launch_.find(node.launch);
    const bool follows_event = event != event_before_launch_.end();
    if (node.launch == kNoSlice ||
        (!follows_event && analysis_.Kind(node.slice) != SliceKind::kCommunication))
      return;
    for (const TrackId stream : streams.of_cycle[analysis_.CycleOfTrack(own)]) {
      if (stream == own || trace_.tracks[stream].device != trace_.tracks[own].device) continue;
      const NodeId last = streams.LastLaunchedBefore(
          stream, follows_event ? event->second : trace_.slices.start[node.launch]);
      if (follows_event ||
          (last != kNoNode && analysis_.Kind(graph_.nodes_[last].slice) == SliceKind::kCompute))
        add(last);
    }
  }

  void AddEdges(const StreamIndex& streams, NodeId id, std::vector<Edge>& edges) {
    using enum Dependency::Kind;
    Node& node = graph_.nodes_[id];
    node.first_edge = static_cast<uint32_t>(edges.size());
    const int64_t start = trace_.slices.start[node.slice];
    node.launched_at = start;
    if (node.launch == node.slice) return;
    std::vector<Dependency> all = analysis_.graph().BeforeStart(node.slice);
    // Work without a launch that starts on an idle stream was asked for at about that time.
    const bool keeps_pace = node.launch == kNoSlice && !graph_.IsBacklog(id) &&
                            std::ranges::all_of(all, [start](const Dependency& one) {
                              return start - one.ready > DependencyGraph::kLongestStartNanos;
                            });
    if (keeps_pace) node.program = graph_.ProgramOf(trace_.slices.track[node.slice]);
    if (all.empty()) return;
    AddLikelyWaits(streams, id, all);
    const Dependency* last = &*std::ranges::max_element(all, {}, [this](const Dependency& one) {
      return DependencyGraph::Lateness(one) + (one.kind == kLaunch ? launch_delay_ : queued_delay_);
    });
    if (keeps_pace && node.program != kNoProgram) last = nullptr;
    for (const Dependency& one : all) {
      int64_t delay = 0;
      if (one.kind == kLaunch) {
        // A device's clock may be a little behind the host's, and the delay is then negative.
        node.launched_at = std::max(one.ready, trace_.slices.start[node.launch]);
        delay = start - node.launched_at;
        node.launch_delay = std::min(delay, launch_delay_);
        if (&one == last) node.extra_delay = delay - node.launch_delay;
      } else if (graph_.NodeOf(one.on) != kNoNode && (one.kind != kLikelyEvent || &one == last)) {
        delay = start - SpanOf(trace_, one.on).end;
        if (&one == last) {
          node.last_edge = static_cast<int32_t>(edges.size() - node.first_edge);
          node.extra_delay = std::max<int64_t>(delay - queued_delay_, 0);
        }
        edges.push_back({graph_.NodeOf(one.on), std::min(delay, queued_delay_)});
      }
    }
  }

  // Wrong matches would tie the wrong moments of the ranks together, so then none is used.
  void JoinCollectives() {
    const std::vector<MatchedCollective> collectives = MatchCollectives(analysis_);
    if (CountMismatched(collectives) > 0) return;
    for (const MatchedCollective& collective : collectives) {
      std::vector<NodeId> parts;
      for (const CollectivePart& part : collective.parts) {
        const NodeId node = graph_.NodeOf(part.slice);
        if (node == kNoNode) continue;
        graph_.nodes_[node].collective = static_cast<int32_t>(graph_.collectives_.size());
        parts.push_back(node);
      }
      graph_.collectives_.push_back(std::move(parts));
    }
  }

  ReplayGraph& graph_;
  const Analysis& analysis_;
  const Trace& trace_;
  std::vector<int64_t> end_of_thread_;
  std::unordered_map<SliceId, int64_t> event_before_launch_;  // When it was recorded.
  // These stand in if the trace has no example.
  int64_t queued_delay_ = 1500;
  int64_t launch_delay_ = 5000;
};

ReplayGraph::ReplayGraph(const Analysis& analysis) : analysis_(analysis) { Builder(*this).Build(); }

std::span<const ReplayGraph::Edge> ReplayGraph::EdgesOf(NodeId node) const {
  const size_t end = node + 1 < std::ssize(nodes_) ? nodes_[node + 1].first_edge : edges_.size();
  return std::span(edges_).subspan(nodes_[node].first_edge, end - nodes_[node].first_edge);
}

}  // namespace loopscope::inline analysis
