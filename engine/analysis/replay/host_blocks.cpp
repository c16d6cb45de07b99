#include "analysis/replay/host_blocks.h"

namespace loopscope::inline analysis {
namespace {

class BlockFinder {
 public:
  BlockFinder(const ReplayGraph& graph, const StreamIndex& streams)
      : graph_(graph), streams_(streams) {}

  std::vector<std::vector<ReplayGraph::Block>> Find() && {
    AddSynchronisations();
    AddBlockingLaunches();
    AddStagedUploads();
    AddFullQueues();
    AddSilentWaits();
    AddPollingLoops();
    AddWaitsForHostCollectives();
    for (std::vector<Block>& blocks : blocks_) KeepDisjointBlocks(blocks);
    return std::move(blocks_);
  }

 private:
  using NodeId = ReplayGraph::NodeId;
  static constexpr NodeId kNoNode = ReplayGraph::kNoNode;
  static constexpr uint32_t kNoProgram = ReplayGraph::kNoProgram;
  using Block = ReplayGraph::Block;
  static constexpr int64_t kLongSilenceNanos = 1'000'000;

  void AddBlock(TrackId thread, Block block) {
    int64_t ready = block.span.begin;
    for (const NodeId node : block.nodes) ready = std::max(ready, graph_.SpanOfNode(node).end);
    block.tail_ns = block.span.end - ready;
    blocks_[graph_.ProgramOf(thread)].push_back(std::move(block));
  }

  // Where the trace does not say what a call waited for, that is its own copy, or else every stream
  // that had no work left when the call returned.
  std::vector<NodeId> AwaitedBy(SliceId call) {
    const TimeSpan span = SpanOf(trace_, call);
    std::vector<NodeId> nodes;
    const auto add = [&](NodeId node) {
      if (node != kNoNode && graph_.SpanOfNode(node).end <= span.end) nodes.push_back(node);
    };
    if (const Wait* wait = RowOf(trace_.meaning.waits, call)) add(graph_.NodeOf(wait->awaited));
    for (const Link& copy : trace_.launches.From(call)) add(graph_.NodeOf(copy.to));
    if (!nodes.empty()) {
      for (const NodeId tail : streams_.TailsBeside(nodes[0])) add(tail);
      return nodes;
    }
    for (const TrackId stream : streams_.of_cycle[analysis_.CycleOf(call)])
      add(streams_.LastLaunchedBefore(stream, span.begin));
    if (const std::optional<Dependency> last = analysis_.graph().BeforeEnd(call))
      add(graph_.NodeOf(last->on));
    return nodes;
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
    for (NodeId id = 0; id < std::ssize(graph_.nodes()); ++id) {
      const SliceId launch = graph_.nodes()[id].launch;
      if (launch == kNoSlice || trace_.slices.duration[launch] < kShortestNanos ||
          trace_.Kind(launch) != SliceKind::kRuntime ||
          trace_.PurposeOf(launch) == Purpose::kCopying)
        continue;
      const TimeSpan call = SpanOf(trace_, launch);
      if (call.Holds(graph_.SpanOfNode(id)) &&
          2 * graph_.SpanOfNode(id).length() >= call.length() &&
          graph_.Drives(trace_.slices.track[launch]))
        AddBlock(trace_.slices.track[launch], {call, kNoSlice, 0, {id}});
    }
  }

  // An upload from pageable memory goes through the driver's buffer piece by piece. Its call
  // returns once the last piece is in there, which is a little before the copy ends.
  void AddStagedUploads() {
    constexpr int64_t kShortestNanos = 50'000;
    for (NodeId id = 0; id < std::ssize(graph_.nodes()); ++id) {
      const ReplayGraph::Node& node = graph_.nodes()[id];
      if (node.launch == kNoSlice || trace_.PurposeOf(node.slice) != Purpose::kCopyingToDevice ||
          trace_.PurposeOf(node.launch) != Purpose::kCopying)
        continue;
      const TimeSpan call = SpanOf(trace_, node.launch);
      const TimeSpan copy = graph_.SpanOfNode(id);
      if (copy.end > call.end &&
          call.Overlap(copy) >= std::max(kShortestNanos, copy.length() / 2) &&
          graph_.Drives(trace_.slices.track[node.launch]))
        AddBlock(trace_.slices.track[node.launch], {call, node.launch, 0, {id}});
    }
  }

  // A driver queues about a thousand pieces of work. After that, a launch blocks until one has run.
  void AddFullQueues() {
    constexpr int64_t kDeepQueue = 256;
    constexpr int64_t kSlowLaunchNanos = 50'000;
    for (const std::vector<NodeId>& stream : streams_.nodes_of_track) {
      SliceId last_launch = kNoSlice;
      for (int64_t place = 0; place < std::ssize(stream); ++place) {
        const SliceId launch = graph_.nodes()[stream[place]].launch;
        if (launch == kNoSlice || std::exchange(last_launch, launch) == launch ||
            trace_.slices.duration[launch] < kSlowLaunchNanos || place < kDeepQueue ||
            !graph_.Drives(trace_.slices.track[launch]))
          continue;
        const TimeSpan span = SpanOf(trace_, launch);
        const auto running = std::ranges::partition_point(
            stream, [&](NodeId node) { return graph_.SpanOfNode(node).end <= span.end; });
        if (running != stream.begin() && place - (running - stream.begin()) >= kDeepQueue &&
            graph_.SpanOfNode(running[-1]).end > span.begin)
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
    for (const TrackId stream : streams_.of_cycle[analysis_.CycleOfTrack(thread)]) {
      NodeId last = streams_.LastLaunchedBefore(stream, span.begin);
      if (is_in_call && last != kNoNode && graph_.SpanOfNode(last).end > span.end) {
        const std::vector<NodeId>& nodes = streams_.nodes_of_track[stream];
        const auto running = std::ranges::partition_point(
            nodes, [&](NodeId node) { return graph_.SpanOfNode(node).end <= span.end; });
        last = running != nodes.begin() ? running[-1] : kNoNode;
      }
      if (last != kNoNode && graph_.SpanOfNode(last).end <= span.end &&
          graph_.SpanOfNode(last).end >= span.end - tolerance)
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
    std::vector<SliceId> latest(graph_.programs().size(), kNoSlice);
    for (const SliceId slice : trace_.ids()) {
      const TrackId track = trace_.slices.track[slice];
      if (IsHostWork(analysis_.Kind(slice)) && graph_.Drives(track))
        AddSilentWaitsUntil(std::exchange(latest[graph_.ProgramOf(track)], slice),
                            trace_.slices.start[slice]);
    }
    for (size_t program = 0; program < latest.size(); ++program)
      AddSilentWaitsUntil(latest[program], graph_.programs()[program].end);
  }

  // Several polls with no operator or other runtime call between them are such a stretch too.
  void AddPollingLoops() {
    constexpr int kFewestPolls = 3;
    struct Loop {
      SliceId first = kNoSlice;
      SliceId last = kNoSlice;
      int polls = 0;
    };
    std::vector<Loop> loops(graph_.programs().size());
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
    if (!analysis_.devices().empty() || graph_.nodes().empty()) return;
    std::vector<Coverage> busy(graph_.programs().size());
    for (const SliceId slice : trace_.ids()) {
      const TrackId track = trace_.slices.track[slice];
      if (analysis_.Kind(slice) == SliceKind::kOperator && graph_.Drives(track))
        busy[graph_.ProgramOf(track)].Add(SpanOf(trace_, slice));
    }
    for (NodeId node = 0; node < std::ssize(graph_.nodes()); ++node) {
      const uint32_t program = graph_.nodes()[node].program;
      if (program == kNoProgram) continue;
      TimeSpan idle = graph_.SpanOfNode(node);
      if (const std::vector<TimeSpan> work = busy[program].Spans(idle); !work.empty())
        idle.begin = work.back().end;
      if (idle.length() > 0)
        AddBlock(graph_.programs()[program].thread, {idle, kNoSlice, 0, {node}});
    }
  }

  // Of two blocks that overlap, the later one begins where the earlier one ends.
  static void KeepDisjointBlocks(std::vector<Block>& blocks) {
    std::ranges::stable_sort(blocks, {}, [](const Block& block) { return block.span.end; });
    int64_t reached = kAllTime.begin;
    for (Block& block : blocks) {
      block.span.begin = std::max(block.span.begin, std::exchange(reached, block.span.end));
      block.tail_ns = std::min(block.tail_ns, block.span.length());
    }
  }

  const ReplayGraph& graph_;
  const StreamIndex& streams_;
  const Analysis& analysis_ = graph_.analysis();
  const Trace& trace_ = analysis_.trace();
  std::vector<std::vector<Block>> blocks_{graph_.programs().size()};
};

}  // namespace

std::vector<std::vector<ReplayGraph::Block>> FindHostBlocks(const ReplayGraph& graph,
                                                            const StreamIndex& streams) {
  return BlockFinder(graph, streams).Find();
}

}  // namespace loopscope::inline analysis
