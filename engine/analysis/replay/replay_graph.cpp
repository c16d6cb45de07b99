#include "analysis/replay/replay_graph.h"

#include "analysis/collective_matcher.h"
#include "analysis/statistics.h"
#include "support/parallel.h"

#include <map>
#include <unordered_map>

namespace loopscope::inline analysis {

class ReplayGraph::Builder {
 public:
  explicit Builder(ReplayGraph& graph)
      : graph_(graph),
        analysis_(graph.analysis_),
        trace_(analysis_.trace()),
        nodes_of_track_(trace_.tracks.size()),
        streams_of_cycle_(analysis_.cycles().size()) {}

  void Build() {
    FindPrograms();
    AddNodes();
    CheckConnection();
    MeasureTypicalDelays();
    Together([this] { FindStreamWaits(); },
             [this] {
               FindBranchedReplays();
               FindLaunchTimes();
               JoinCollectives();
             });
    graph_.guesses_waits_ = !event_before_launch_.empty() || !tails_of_replay_.empty();
    // One job adds the blocks, and each of the others finds the edges of some nodes.
    constexpr size_t kNodesInAJob = 1 << 16;
    const size_t nodes = graph_.nodes_.size();
    std::vector<std::vector<Edge>> edges((nodes + kNodesInAJob - 1) / kNodesInAJob);
    InParallel(edges.size() + 1, [&](size_t job) {
      if (job == 0) return AddBlocks();
      StopIfCancelled();
      for (size_t node = (job - 1) * kNodesInAJob; node < std::min(nodes, job * kNodesInAJob);
           ++node)
        AddEdges(static_cast<NodeId>(node), edges[job - 1]);
    });
    for (size_t node = 0, before = 0; node < nodes; ++node) {
      if (node % kNodesInAJob == 0) {
        const std::vector<Edge>& own = edges[node / kNodesInAJob];
        before = graph_.edges_.size();
        graph_.edges_.insert(graph_.edges_.end(), own.begin(), own.end());
      }
      graph_.nodes_[node].first_edge += static_cast<uint32_t>(before);
    }
    for (size_t step = 0; step < analysis_.steps().size(); ++step) AddStep(step);
  }

 private:
  static constexpr int64_t kLongSilenceNanos = 1'000'000;

  TimeSpan Span(NodeId node) const { return SpanOf(trace_, graph_.nodes_[node].slice); }
  TrackId ThreadOf(SliceId slice) const {
    return analysis_.graph().ProgramOf(trace_.slices.track[slice]);
  }
  bool IsOnHost(SliceId slice) const { return slice != kNoSlice && !trace_.IsOfDevice(slice); }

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
      graph_.programs_.push_back({thread});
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
      if (IsOnHost(step.slice)) program_of_cycle[step.cycle] = ProgramFor(ThreadOf(step.slice));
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
      const TrackId track = trace_.slices.track[slice];
      if (nodes_of_track_[track].empty() && !is_host_collective)
        streams_of_cycle_[analysis_.CycleOfTrack(track)].push_back(track);
      graph_.node_of_[slice] = static_cast<NodeId>(graph_.nodes_.size());
      nodes_of_track_[track].push_back(graph_.node_of_[slice]);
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
  void MeasureTypicalDelays() {
    constexpr size_t kEnough = 10'000;
    std::vector<int64_t> queued;
    std::vector<int64_t> launched;
    for (const std::vector<NodeId>& stream : nodes_of_track_) {
      for (size_t i = 1; i < std::min(stream.size(), kEnough); ++i) {
        const SliceId launch = graph_.nodes_[stream[i]].launch;
        if (launch == kNoSlice) continue;
        const int64_t before = Span(stream[i - 1]).end;
        const int64_t returned = SpanOf(trace_, launch).end;
        const int64_t delay = Span(stream[i]).begin - std::max(before, returned);
        if (delay <= DependencyGraph::kLongestStartNanos)
          (returned > before ? launched : queued).push_back(std::max<int64_t>(delay, 0));
      }
    }
    if (!queued.empty()) queued_delay_ = SpreadOf(std::move(queued)).median;
    if (!launched.empty()) launch_delay_ = SpreadOf(std::move(launched)).median;
  }

  bool IsBacklog(const Node& node) const {
    return node.launch == kNoSlice && analysis_.StepOf(node.slice) < 0;
  }

  // Work without a launch counts from its start, unless it was queued before the recording.
  void FindLaunchTimes() {
    for (const std::vector<NodeId>& nodes : nodes_of_track_) {
      std::vector<int64_t>& times = launch_times_.emplace_back(nodes.size());
      int64_t next = kAllTime.end;
      for (size_t i = nodes.size(); i-- > 0;) {
        const Node& node = graph_.nodes_[nodes[i]];
        next =
            std::min(next, trace_.slices.start[node.launch != kNoSlice ? node.launch : node.slice]);
        times[i] = next;
      }
      for (size_t i = 0; i < nodes.size() && IsBacklog(graph_.nodes_[nodes[i]]); ++i)
        times[i] = kAllTime.begin;
    }
  }

  NodeId LastLaunchedBefore(TrackId stream, int64_t time) const {
    const std::vector<int64_t>& times = launch_times_[stream];
    const auto after = std::ranges::lower_bound(times, time);
    return after != times.begin() ? nodes_of_track_[stream][after - times.begin() - 1] : kNoNode;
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

  // The last node of each stream, for each replay that runs on several.
  void FindBranchedReplays() {
    std::map<TrackId, NodeId> tails;
    const std::span<const Link> links = trace_.launches.all();
    for (size_t index = 0; index < links.size(); ++index) {
      const auto [launch, work] = links[index];
      if (trace_.PurposeOf(launch) != Purpose::kReplaying) continue;
      if (graph_.NodeOf(work) != kNoNode) tails[trace_.slices.track[work]] = graph_.NodeOf(work);
      if (index + 1 < links.size() && links[index + 1].from == launch) continue;
      if (tails.size() > 1) {
        for (const auto& [stream, node] : tails) tails_of_replay_[launch].push_back(node);
      }
      tails.clear();
    }
  }

  // The ends of all branches, if `node` is the end of one. Whatever follows a graph waits for all.
  std::span<const NodeId> TailsBeside(NodeId node) const {
    const auto tails = tails_of_replay_.find(graph_.nodes_[node].launch);
    if (tails == tails_of_replay_.end() || std::ranges::count(tails->second, node) == 0) return {};
    return tails->second;
  }

  // Waits between streams that the trace does not record. A communication library always waits for
  // the stream that computed its input. A guess is dropped if the recorded times contradict it.
  void AddLikelyWaits(NodeId id, std::vector<Dependency>& all) {
    const Node& node = graph_.nodes_[id];
    const TrackId own = trace_.slices.track[node.slice];
    const auto add = [&](NodeId on) {
      if (on != kNoNode && on < id && Span(on).end <= Span(id).begin)
        all.push_back({Dependency::Kind::kEvent, graph_.nodes_[on].slice, Span(on).end});
    };
    if (const NodeId before = graph_.NodeOf(all[0].on); before != kNoNode) {
      for (const NodeId tail : TailsBeside(before)) add(tail);
    }
    // In a graph, a branch that has come to rest is joined by the next work of another.
    if (const auto tails = tails_of_replay_.find(node.launch); tails != tails_of_replay_.end()) {
      for (const NodeId tail : tails->second) {
        const std::vector<NodeId>& branch =
            nodes_of_track_[trace_.slices.track[graph_.nodes_[tail].slice]];
        if (const auto next = std::ranges::lower_bound(branch, id); next != branch.begin())
          add(next[-1]);
      }
    }
    const auto event = event_before_launch_.find(node.launch);
    const bool follows_event = event != event_before_launch_.end();
    if (node.launch == kNoSlice ||
        (!follows_event && analysis_.Kind(node.slice) != SliceKind::kCommunication))
      return;
    for (const TrackId stream : streams_of_cycle_[analysis_.CycleOfTrack(own)]) {
      if (stream == own || trace_.tracks[stream].device != trace_.tracks[own].device) continue;
      const NodeId last = LastLaunchedBefore(
          stream, follows_event ? event->second : trace_.slices.start[node.launch]);
      if (follows_event ||
          (last != kNoNode && analysis_.Kind(graph_.nodes_[last].slice) == SliceKind::kCompute))
        add(last);
    }
  }

  void AddEdges(NodeId id, std::vector<Edge>& edges) {
    using enum Dependency::Kind;
    Node& node = graph_.nodes_[id];
    node.first_edge = static_cast<uint32_t>(edges.size());
    const int64_t start = trace_.slices.start[node.slice];
    node.launched_at = start;
    if (node.launch == node.slice) return;
    std::vector<Dependency> all = analysis_.graph().BeforeStart(node.slice);
    // Work without a launch that starts on an idle stream was asked for at about that time.
    const bool keeps_pace = node.launch == kNoSlice && !IsBacklog(node) &&
                            std::ranges::all_of(all, [start](const Dependency& one) {
                              return start - one.ready > DependencyGraph::kLongestStartNanos;
                            });
    if (keeps_pace) node.program = graph_.ProgramOf(trace_.slices.track[node.slice]);
    if (all.empty()) return;
    AddLikelyWaits(id, all);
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

  void AddBlock(TrackId thread, Block block) {
    int64_t ready = block.span.begin;
    for (const NodeId node : block.nodes) ready = std::max(ready, Span(node).end);
    block.tail_ns = block.span.end - ready;
    graph_.programs_[graph_.ProgramOf(thread)].blocks.push_back(std::move(block));
  }

  // Where the trace does not say what a call waited for, that is its own copy, or else every stream
  // that had no work left when the call returned.
  std::vector<NodeId> AwaitedBy(SliceId call) {
    const TimeSpan span = SpanOf(trace_, call);
    std::vector<NodeId> nodes;
    const auto add = [&](NodeId node) {
      if (node != kNoNode && Span(node).end <= span.end) nodes.push_back(node);
    };
    if (const Wait* wait = RowOf(trace_.meaning.waits, call)) add(graph_.NodeOf(wait->awaited));
    for (const Link& copy : trace_.launches.From(call)) add(graph_.NodeOf(copy.to));
    if (!nodes.empty()) {
      for (const NodeId tail : TailsBeside(nodes[0])) add(tail);
      return nodes;
    }
    for (const TrackId stream : streams_of_cycle_[analysis_.CycleOf(call)])
      add(LastLaunchedBefore(stream, span.begin));
    if (const std::optional<Dependency> last = analysis_.graph().BeforeEnd(call))
      add(graph_.NodeOf(last->on));
    return nodes;
  }

  void AddBlocks() {
    AddSynchronisations();
    AddBlockingLaunches();
    AddFullQueues();
    AddSilentWaits();
    AddPollingLoops();
    AddWaitsForHostCollectives();
    for (Program& program : graph_.programs_) KeepDisjointBlocks(program);
  }

  void AddSynchronisations() {
    for (TrackId thread = 0; thread < trace_.tracks.size(); ++thread) {
      if (!graph_.Drives(thread)) continue;
      for (const SliceId call : analysis_.graph().WaitsUntil(thread, kAllTime.end))
        AddBlock(thread, {SpanOf(trace_, call), call, 0, AwaitedBy(call)});
    }
  }

  // Some devices, and CUDA with CUDA_LAUNCH_BLOCKING, return from a launch only when its work is
  // done.
  void AddBlockingLaunches() {
    constexpr int64_t kShortestNanos = 20'000;
    for (NodeId id = 0; id < std::ssize(graph_.nodes_); ++id) {
      const SliceId launch = graph_.nodes_[id].launch;
      if (launch == kNoSlice || trace_.slices.duration[launch] < kShortestNanos ||
          trace_.Kind(launch) != SliceKind::kRuntime ||
          trace_.PurposeOf(launch) == Purpose::kCopying)
        continue;
      const TimeSpan call = SpanOf(trace_, launch);
      if (call.Holds(Span(id)) && 2 * Span(id).length() >= call.length() &&
          graph_.Drives(trace_.slices.track[launch]))
        AddBlock(trace_.slices.track[launch], {call, kNoSlice, 0, {id}});
    }
  }

  // A driver queues about a thousand pieces of work. After that, a launch blocks until one has run.
  void AddFullQueues() {
    constexpr int64_t kDeepQueue = 256;
    constexpr int64_t kSlowLaunchNanos = 50'000;
    for (const std::vector<NodeId>& stream : nodes_of_track_) {
      SliceId last_launch = kNoSlice;
      for (int64_t place = 0; place < std::ssize(stream); ++place) {
        const SliceId launch = graph_.nodes_[stream[place]].launch;
        if (launch == kNoSlice || std::exchange(last_launch, launch) == launch ||
            trace_.slices.duration[launch] < kSlowLaunchNanos || place < kDeepQueue ||
            !graph_.Drives(trace_.slices.track[launch]))
          continue;
        const TimeSpan span = SpanOf(trace_, launch);
        const auto running = std::ranges::partition_point(
            stream, [&](NodeId node) { return Span(node).end <= span.end; });
        if (running != stream.begin() && place - (running - stream.begin()) >= kDeepQueue &&
            Span(running[-1]).end > span.begin)
          AddBlock(trace_.slices.track[launch], {span, kNoSlice, 0, {running[-1]}});
      }
    }
  }

  // Not every wait is a call that is known to block: the host may poll, or its runtime may be on
  // another track. So a long stretch in which a program records nothing counts as a wait if it ends
  // just after a stream has run out of work, or inside a runtime call, just after any work ended.
  void AddIfSilentWait(TrackId thread, TimeSpan span, SliceId innermost) {
    const int64_t tolerance = std::clamp<int64_t>(span.length() / 20, 100'000, 2'000'000);
    const bool is_in_call = innermost != kNoSlice && trace_.Kind(innermost) == SliceKind::kRuntime;
    const std::span<const SliceId> waits = analysis_.graph().WaitsUntil(thread, span.end);
    if (!waits.empty() && waits.back() == innermost) return;
    for (SliceId around = innermost; around != kNoSlice; around = trace_.slices.parent[around]) {
      const Purpose purpose = trace_.PurposeOf(around);
      if (purpose >= Purpose::kDataLoading && purpose <= Purpose::kProfiling &&
          purpose != Purpose::kAllocating)
        return;
    }
    std::vector<NodeId> awaited;
    for (const TrackId stream : streams_of_cycle_[analysis_.CycleOfTrack(thread)]) {
      NodeId last = LastLaunchedBefore(stream, span.begin);
      if (is_in_call && last != kNoNode && Span(last).end > span.end) {
        const std::vector<NodeId>& nodes = nodes_of_track_[stream];
        const auto running = std::ranges::partition_point(
            nodes, [&](NodeId node) { return Span(node).end <= span.end; });
        last = running != nodes.begin() ? running[-1] : kNoNode;
      }
      if (last != kNoNode && Span(last).end <= span.end && Span(last).end >= span.end - tolerance)
        awaited.push_back(last);
    }
    if (!awaited.empty()) AddBlock(thread, {span, kNoSlice, 0, std::move(awaited)});
  }

  // Between the start of `open` and `next`, the only events are the ends of the open slices.
  void AddSilentWaitsUntil(SliceId open, int64_t next) {
    if (open == kNoSlice || next - trace_.slices.start[open] < kLongSilenceNanos) return;
    const TrackId thread = trace_.slices.track[open];
    int64_t time = trace_.slices.start[open];
    const auto add_until = [&](int64_t end) {
      if (end - time >= kLongSilenceNanos) AddIfSilentWait(thread, {time, end}, open);
      time = end;
    };
    for (; open != kNoSlice && trace_.End(open) <= next; open = trace_.slices.parent[open])
      add_until(trace_.End(open));
    add_until(next);
  }

  void AddSilentWaits() {
    if (analysis_.devices().empty()) return;
    std::vector<SliceId> latest(graph_.programs_.size(), kNoSlice);
    for (const SliceId slice : trace_.ids()) {
      const TrackId track = trace_.slices.track[slice];
      if (IsHostWork(analysis_.Kind(slice)) && graph_.Drives(track))
        AddSilentWaitsUntil(std::exchange(latest[graph_.ProgramOf(track)], slice),
                            trace_.slices.start[slice]);
    }
    for (size_t program = 0; program < latest.size(); ++program)
      AddSilentWaitsUntil(latest[program], graph_.programs_[program].end);
  }

  // Several polls with no operator or other runtime call between them are such a stretch too.
  void AddPollingLoops() {
    constexpr int kFewestPolls = 3;
    struct Loop {
      SliceId first = kNoSlice;
      SliceId last = kNoSlice;
      int polls = 0;
    };
    std::vector<Loop> loops(graph_.programs_.size());
    // The loop may last for one more period after its last poll, but not past the next call.
    const auto finish = [&](Loop& loop, int64_t next) {
      if (loop.polls >= kFewestPolls) {
        TimeSpan span{trace_.slices.start[loop.first], trace_.End(loop.last)};
        span.end = std::clamp(next, span.end, span.end + span.length() / (loop.polls - 1));
        AddIfSilentWait(trace_.slices.track[loop.first], span, trace_.slices.parent[loop.first]);
      }
      loop = {};
    };
    for (const SliceId slice : trace_.ids()) {
      const SliceKind kind = analysis_.Kind(slice);
      const TrackId track = trace_.slices.track[slice];
      if ((kind != SliceKind::kRuntime && kind != SliceKind::kOperator) || !graph_.Drives(track))
        continue;
      Loop& loop = loops[graph_.ProgramOf(track)];
      if (trace_.PurposeOf(slice) != Purpose::kPolling) {
        finish(loop, trace_.slices.start[slice]);
        continue;
      }
      if (loop.polls++ == 0) loop.first = slice;
      loop.last = slice;
    }
    for (Loop& loop : loops) finish(loop, trace_.end_time);
  }

  // Nothing records that a program waits for a collective on another thread. It is taken to, if it
  // runs no operator from some time in the collective until that ends.
  void AddWaitsForHostCollectives() {
    if (!analysis_.devices().empty() || graph_.nodes_.empty()) return;
    std::vector<Coverage> busy(graph_.programs_.size());
    for (const SliceId slice : trace_.ids()) {
      const TrackId track = trace_.slices.track[slice];
      if (analysis_.Kind(slice) == SliceKind::kOperator && graph_.Drives(track))
        busy[graph_.ProgramOf(track)].Add(SpanOf(trace_, slice));
    }
    for (NodeId node = 0; node < std::ssize(graph_.nodes_); ++node) {
      const uint32_t program = graph_.nodes_[node].program;
      if (program == kNoProgram) continue;
      TimeSpan idle = Span(node);
      if (const std::vector<TimeSpan> work = busy[program].Spans(idle); !work.empty())
        idle.begin = work.back().end;
      if (idle.length() > 0)
        AddBlock(graph_.programs_[program].thread, {idle, kNoSlice, 0, {node}});
    }
  }

  // Of two blocks that overlap, the later one begins where the earlier one ends.
  static void KeepDisjointBlocks(Program& program) {
    std::ranges::stable_sort(program.blocks, {}, [](const Block& block) { return block.span.end; });
    int64_t reached = kAllTime.begin;
    for (Block& block : program.blocks) {
      block.span.begin = std::max(block.span.begin, std::exchange(reached, block.span.end));
      block.tail_ns = std::min(block.tail_ns, block.span.length());
    }
  }

  // The work of a cycle that ended last, among what was launched before `host_time`, or for a
  // window of time, among what had ended by `time`.
  NodeId LastWorkAt(uint32_t cycle, int64_t host_time, int64_t time) {
    NodeId last = kNoNode;
    for (const TrackId stream : streams_of_cycle_[cycle]) {
      const std::vector<NodeId>& nodes = nodes_of_track_[stream];
      NodeId node = kNoNode;
      if (!analysis_.steps_are_windows()) {
        node = LastLaunchedBefore(stream, host_time);
      } else if (const auto after = std::ranges::partition_point(
                     nodes, [&](NodeId one) { return Span(one).end <= time; });
                 after != nodes.begin()) {
        node = after[-1];
      }
      if (node != kNoNode && (last == kNoNode || Span(node).end > Span(last).end)) last = node;
    }
    return last;
  }

  // Work that ran past the boundary may do so by as much again, as the end of one step's work
  // overlaps the beginning of the next step on the host.
  Boundary BoundaryAt(const TraceStep& step, uint32_t program, int64_t host_time, int64_t time) {
    const int64_t host_end = program != kNoProgram ? graph_.programs_[program].end : host_time;
    Boundary boundary{program, host_time, LastWorkAt(step.cycle, host_time, time)};
    if (boundary.node == kNoNode) return boundary;
    const int64_t after_work = time - Span(boundary.node).end;
    // The time after the host's last slice passes only for as long as the device is at work.
    if (after_work <= 0) boundary.host_time = std::min(host_time, host_end);
    boundary.offset = program != kNoProgram ? std::min<int64_t>(after_work, 0) : after_work;
    return boundary;
  }

  // Behind work that is not recorded, a step begins with the first work of its own.
  Boundary BeginningOf(const TraceStep& step, uint32_t program, int64_t host_time) {
    Boundary boundary = BoundaryAt(step, program, host_time, step.span.begin);
    if (step.span.begin <= host_time ||
        (boundary.node != kNoNode && Span(boundary.node).end >= step.span.begin))
      return boundary;
    for (const TrackId stream : streams_of_cycle_[step.cycle]) {
      const std::vector<NodeId>& nodes = nodes_of_track_[stream];
      const auto first = std::ranges::partition_point(
          nodes, [&](NodeId node) { return Span(node).begin < step.span.begin; });
      if (first != nodes.end() && Span(*first).begin == step.span.begin)
        return {program, host_time, *first, true};
    }
    return boundary;
  }

  void AddStep(size_t index) {
    const TraceStep& step = analysis_.steps()[index];
    if (const NodeId marker = graph_.NodeOf(step.slice); marker != kNoNode) {
      const std::vector<NodeId>& stream = nodes_of_track_[trace_.slices.track[step.slice]];
      const auto next = std::ranges::partition_point(
          stream, [&](NodeId node) { return Span(node).begin < step.span.end; });
      const bool is_followed = next != stream.end() && Span(*next).begin == step.span.end;
      graph_.steps_.push_back({{.node = marker, .is_start_of_node = true},
                               is_followed
                                   ? Boundary{.node = *next, .is_start_of_node = true}
                                   : BoundaryAt(step, kNoProgram, step.span.end, step.span.end)});
      return;
    }
    uint32_t program =
        IsOnHost(step.slice) ? graph_.ProgramOf(trace_.slices.track[step.slice]) : kNoProgram;
    for (uint32_t one = 0; step.slice == kNoSlice && one < graph_.programs_.size(); ++one) {
      if (analysis_.CycleOfTrack(graph_.programs_[one].thread) == step.cycle) program = one;
    }
    const TimeSpan on_host = IsOnHost(step.slice) && !analysis_.marked().are_periods
                                 ? SpanOf(trace_, step.slice)
                                 : step.span;
    graph_.steps_.push_back({BeginningOf(step, program, on_host.begin),
                             BoundaryAt(step, program, on_host.end, step.span.end)});
  }

  ReplayGraph& graph_;
  const Analysis& analysis_;
  const Trace& trace_;
  std::vector<std::vector<NodeId>> nodes_of_track_;
  std::vector<std::vector<int64_t>> launch_times_;  // For each of those, and never falling.
  std::vector<std::vector<TrackId>> streams_of_cycle_;
  std::vector<int64_t> end_of_thread_;
  std::unordered_map<SliceId, int64_t> event_before_launch_;  // When it was recorded.
  std::unordered_map<SliceId, std::vector<NodeId>> tails_of_replay_;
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
