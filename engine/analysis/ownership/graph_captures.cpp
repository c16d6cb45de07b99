#include "analysis/ownership/graph_captures.h"

#include <map>
#include <numeric>

namespace loopscope::inline analysis {
namespace {

struct CapturedGraph {
  std::vector<SliceId> calls;
  std::vector<std::string> kernels;  // Empty where a call does not name its kernel.
  std::vector<WorkClass> classes;    // Of the calls' operators.
  std::string operators;             // Their names and shapes, to tell graphs apart.
  std::optional<int64_t> tokens;
};

bool IsCapturedCall(const Trace& trace, SliceId slice) {
  const auto adds_work = [&](SliceId call) {
    const Purpose purpose = trace.PurposeOf(call);
    return trace.Kind(call) == SliceKind::kRuntime &&
           (purpose == Purpose::kLaunching || purpose == Purpose::kCopying ||
            purpose == Purpose::kFilling);
  };
  // A runtime call may make a driver call.
  const SliceId parent = trace.slices.parent[slice];
  return adds_work(slice) && (parent == kNoSlice || !adds_work(parent)) &&
         trace.LaunchedBy(slice).empty();
}

CapturedGraph ReadCapturedGraph(const Trace& trace, const Capture& capture, SliceArgs& args) {
  const FactReaders& facts = *trace.meaning.facts;
  CapturedGraph graph;
  for (SliceId slice = capture.first; slice <= capture.last; ++slice) {
    if (trace.ProcessOf(slice) != trace.ProcessOf(capture.first) || !IsCapturedCall(trace, slice))
      continue;
    graph.calls.push_back(slice);
    graph.kernels.push_back(facts.launched_kernel(args.Text(slice)));
    const SliceId caller = trace.OperatorAround(slice);
    graph.classes.push_back(caller != kNoSlice ? facts.operator_type(trace.Name(caller)).work_class
                                               : WorkClass::kOther);
    if (caller != kNoSlice) graph.operators.append(trace.Name(caller)).append(args.Shape(caller));
  }
  for (SliceId around = capture.first; around != kNoSlice && !graph.tokens;
       around = trace.slices.parent[around])
    graph.tokens = facts.captured_tokens(trace.Name(around));
  return graph;
}

class CaptureMatcher {
 public:
  explicit CaptureMatcher(const Trace& trace) : trace_(trace) {
    for (const Capture& capture : trace.captures)
      graphs_.push_back(ReadCapturedGraph(trace, capture, args_));
  }

  void Join(SliceId replay, std::vector<Link>& origins, int64_t& ambiguous) {
    const std::vector<SliceId> work = WorkOfReplay(trace_, replay, args_);
    std::vector<StringId> names;
    names.reserve(work.size());
    for (const SliceId piece : work) names.push_back(trace_.slices.name[piece]);
    const auto [fits, is_new] = fits_of_names_.try_emplace(std::move(names));
    for (size_t graph = 0; is_new && graph < graphs_.size(); ++graph) {
      if (std::vector<SliceId> calls = CallsFor(work, graphs_[graph]); !calls.empty())
        fits->second.push_back({graph, std::move(calls)});
    }
    const std::vector<const Fit*> candidates = OfBatchSize(fits->second, replay);
    std::optional<size_t>& last = last_graph_[trace_.ProcessOf(replay)];
    const Fit* chosen = Choose(candidates, last);
    if (chosen != nullptr && !HasKnownOrder(work, graphs_[chosen->graph])) chosen = nullptr;
    last.reset();
    if (chosen == nullptr) {
      ambiguous += candidates.empty() ? 0 : 1;
      return;
    }
    last = chosen->graph;
    for (size_t piece = 0; piece < work.size(); ++piece)
      origins.push_back({chosen->calls[piece], work[piece]});
  }

 private:
  struct Fit {
    size_t graph = 0;
    std::vector<SliceId> calls;  // For each piece of the replay's work.
  };

  // Each piece takes the next unused call that names its kernel, or else the next that names none.
  // The result is empty if the graph does not fit.
  std::vector<SliceId> CallsFor(std::span<const SliceId> work, const CapturedGraph& graph) const {
    if (graph.calls.size() != work.size()) return {};
    std::map<std::string_view, std::vector<size_t>> unused;
    for (size_t call = graph.calls.size(); call-- > 0;) unused[graph.kernels[call]].push_back(call);
    std::vector<SliceId> calls;
    for (const SliceId piece : work) {
      const bool is_named = !unused[trace_.Name(piece)].empty();
      std::vector<size_t>& next = unused[is_named ? std::string_view(trace_.Name(piece)) : ""];
      if (next.empty() || (!is_named && !CouldLaunch(graph, next.back(), piece))) return {};
      calls.push_back(graph.calls[next.back()]);
      next.pop_back();
    }
    return calls;
  }

  // Branches of a graph start in any order, so only node ids or kernels' names tell them apart.
  bool HasKnownOrder(std::span<const SliceId> work, const CapturedGraph& graph) {
    if (args_.GraphNode(work.front())) return true;
    const bool has_names =
        std::ranges::any_of(graph.kernels, [](const std::string& name) { return !name.empty(); });
    std::map<StringId, TrackId> stream_of_name;
    return std::ranges::all_of(work, [&](SliceId piece) {
      const TrackId stream = trace_.slices.track[piece];
      return stream_of_name.try_emplace(has_names ? trace_.slices.name[piece] : 0, stream)
                 .first->second == stream;
    });
  }

  bool CouldLaunch(const CapturedGraph& graph, size_t call, SliceId piece) const {
    const bool is_launch = trace_.PurposeOf(graph.calls[call]) == Purpose::kLaunching;
    // The driver may turn a captured copy or fill into a kernel, but not a kernel into a copy.
    if (trace_.Kind(piece) == SliceKind::kCopy) return !is_launch;
    const WorkClass of_operator = graph.classes[call];
    return !IsMatrixWork(trace_.meaning.facts->kernel_type(trace_.Name(piece)).work_class) ||
           (is_launch && (IsMatrixWork(of_operator) || of_operator == WorkClass::kOther));
  }

  // A server pads a batch to the next size that it has captured, which is never far above it.
  std::vector<const Fit*> OfBatchSize(const std::vector<Fit>& fits, SliceId replay) const {
    constexpr int64_t kSmallestPadding = 8;
    std::optional<int64_t> tokens;
    for (SliceId around = replay; around != kNoSlice && !tokens;
         around = trace_.slices.parent[around]) {
      if (const StepPhase* step = RowOf(trace_.meaning.phases, around)) tokens = step->tokens;
    }
    std::map<int64_t, std::vector<const Fit*>> by_size;
    for (const Fit& fit : fits) {
      const std::optional<int64_t> size = graphs_[fit.graph].tokens;
      if (!tokens || !size) {
        by_size[INT64_MAX].push_back(&fit);
      } else if (*size >= *tokens && *size < std::max(2 * *tokens, *tokens + kSmallestPadding)) {
        by_size[*size].push_back(&fit);
      }
    }
    return by_size.empty() ? std::vector<const Fit*>() : by_size.begin()->second;
  }

  // The pieces of a model that is cut into graphs are replayed in the order of their capture.
  const Fit* Choose(const std::vector<const Fit*>& candidates, std::optional<size_t> last) const {
    if (candidates.empty()) return nullptr;
    const bool follows_other_piece =
        last && std::ranges::count(candidates, *last, &Fit::graph) == 0;
    const auto next = std::ranges::find(candidates, last.value_or(0) + 1, &Fit::graph);
    if (last && next != candidates.end() &&
        (follows_other_piece || graphs_[*last].operators == graphs_[(*next)->graph].operators ||
         (graphs_[*last].tokens && graphs_[*last].tokens == graphs_[(*next)->graph].tokens)))
      return *next;
    const bool are_alike = std::ranges::all_of(candidates, [&](const Fit* fit) {
      return graphs_[fit->graph].operators == graphs_[candidates[0]->graph].operators;
    });
    return are_alike ? candidates[0] : nullptr;
  }

  const Trace& trace_;
  SliceArgs args_{trace_};
  std::vector<CapturedGraph> graphs_;
  std::map<std::vector<StringId>, std::vector<Fit>> fits_of_names_;
  std::map<uint32_t, std::optional<size_t>> last_graph_;  // By process.
};

}  // namespace

std::vector<bool> FindCaptureSources(const Trace& trace) {
  std::vector<bool> only_captures(trace.sources.size());
  if (trace.sources.size() < 2 || trace.captures.empty()) return only_captures;
  const auto source_of = [&](SliceId slice) {
    return trace.processes[trace.ProcessOf(slice)].source;
  };
  for (const Capture& capture : trace.captures) only_captures[source_of(capture.first)] = true;
  bool has_replays = false;
  for (const Link& link : trace.launches.all()) {
    if (trace.PurposeOf(link.from) != Purpose::kReplaying) continue;
    only_captures[source_of(link.from)] = false;
    has_replays = true;
  }
  return has_replays ? only_captures : std::vector<bool>(trace.sources.size());
}

std::vector<SliceId> WorkOfReplay(const Trace& trace, SliceId replay, SliceArgs& args) {
  std::vector<std::pair<int64_t, SliceId>> nodes;
  bool has_ids = true;
  for (const Link& link : trace.launches.From(replay)) {
    const std::optional<int64_t> id = has_ids ? args.GraphNode(link.to) : std::nullopt;
    has_ids = id.has_value();
    nodes.emplace_back(id.value_or(0), link.to);
  }
  if (has_ids) std::ranges::sort(nodes);
  std::vector<SliceId> work;
  work.reserve(nodes.size());
  for (const auto& [id, piece] : nodes) work.push_back(piece);
  return work;
}

GraphCaptures::GraphCaptures(const Trace& trace) {
  if (trace.captures.empty() || trace.meaning.facts == nullptr) return;
  CaptureMatcher matcher(trace);
  std::vector<Link> links;
  SliceId last = kNoSlice;
  for (const Link& link : trace.launches.all()) {
    if (trace.PurposeOf(link.from) == Purpose::kReplaying &&
        std::exchange(last, link.from) != link.from)
      matcher.Join(link.from, links, ambiguous_replays);
  }
  origins = Links(std::move(links));
}

}  // namespace loopscope::inline analysis
