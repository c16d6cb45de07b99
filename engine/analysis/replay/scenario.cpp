#include "analysis/replay/scenario.h"

#include <fmt/ranges.h>

#include "analysis/efficiency/work_classes.h"
#include "support/error.h"

namespace loopscope::inline analysis {
namespace {

// A captured call has no time of its own, but the work that replays it has.
bool CanBeScaled(const Analysis& analysis, SliceId slice) {
  return analysis.Kind(slice) != SliceKind::kNoWork ||
         (!analysis.captures().origins.all().empty() && IsHostWork(analysis.trace().Kind(slice)));
}

std::vector<SliceId> SlicesNamed(const Analysis& analysis, const std::string& pattern) {
  const Trace& trace = analysis.trace();
  const std::vector<bool> matches = MatchingStrings(trace, {pattern});
  std::vector<SliceId> slices;
  for (const SliceId slice : trace.ids()) {
    if (matches[trace.slices.name[slice]] && CanBeScaled(analysis, slice)) slices.push_back(slice);
  }
  for (const NamedOperator& named : trace.meaning.operators) {
    if (matches[named.name] && CanBeScaled(analysis, named.slice)) slices.push_back(named.slice);
  }
  return slices;
}

std::vector<SliceId> CallsOf(const Analysis& analysis, const std::string& name) {
  const NameTable& names = analysis.names();
  StringId id = 0;
  while (id < names.size() && names[id] != name) ++id;
  std::vector<SliceId> slices;
  for (const SliceId slice : analysis.trace().ids()) {
    if (names.IdOf(slice) == id && CanBeScaled(analysis, slice)) slices.push_back(slice);
  }
  return slices;
}

std::vector<SliceId> SlicesOfClass(const Analysis& analysis, const std::string& key) {
  std::vector<std::string_view> keys;
  keys.reserve(kWorkClasses);
  for (size_t index = 0; index < kWorkClasses; ++index)
    keys.emplace_back(ClassKey(static_cast<WorkClass>(index)));
  if (std::ranges::count(keys, key) == 0)
    throw InputError("there is no class '{}'. The classes are: {}", key, fmt::join(keys, ", "));
  std::vector<SliceId> slices;
  WorkClassifier(analysis).ForEach([&](const ClassifiedWork& work) {
    if (ClassKey(work.work_class) == key) slices.push_back(work.slice);
  });
  return slices;
}

// A recomputed module runs inside the backward node of another, so a node is taken whole only if it
// has no other module's work in it.
std::vector<SliceId> SlicesOfModules(const Analysis& analysis, const std::string& text) {
  const Trace& trace = analysis.trace();
  const Ownership& ownership = analysis.ownership();
  const std::vector<bool> is_chosen = ownership.WithDescendants([&](int32_t index) {
    const ModelModule& module = ownership.modules()[index];
    return module.name == text || module.class_name == text || ownership.PathOf(index) == text;
  });
  std::vector<bool> has_others(trace.size());
  std::vector<SliceId> slices;
  for (SliceId slice = trace.size(); slice-- > 0;) {
    if (!IsHostWork(trace.Kind(slice))) continue;
    const int32_t module = ownership.ModuleOf(slice);
    if (module >= 0 && is_chosen[module] && !has_others[slice]) {
      if (CanBeScaled(analysis, slice)) slices.push_back(slice);
    } else if (const SliceId parent = trace.slices.parent[slice]; parent != kNoSlice) {
      has_others[parent] = true;
    }
  }
  return slices;
}

// The backward pass is launched by another thread than the one that has a range around it, so the
// times of the program's scaled slices count too. Those are in order, and do not overlap.
bool IsLaunchedIn(const ReplayGraph& graph, const ReplayGraph::Node& node,
                  const std::vector<bool>& is_scaled,
                  const std::vector<std::vector<TimeSpan>>& spans) {
  const Trace& trace = graph.analysis().trace();
  if (is_scaled[node.launch] || is_scaled[graph.analysis().OriginOf({node.launch, node.slice})])
    return true;
  const TrackId thread = trace.slices.track[node.launch];
  if (!graph.Drives(thread) || graph.programs()[node.program].thread == thread) return false;
  const TimeSpan launch = SpanOf(trace, node.launch);
  const auto around = std::ranges::lower_bound(spans[node.program], launch.end, {}, &TimeSpan::end);
  return around != spans[node.program].end() && around->Holds(launch);
}

}  // namespace

Scenario::Matches Scenario::Add(const WhatIf& change) {
  using enum WhatIf::Subject;
  const Analysis& analysis = graph_.analysis();
  constexpr double kLongestNanos = 1e18;
  slowdown_ *= std::max(1.0, change.factor);
  if (slowdown_ > 1 &&
      slowdown_ * static_cast<double>(analysis.trace().end_time - analysis.trace().start_time + 1) >
          kLongestNanos)
    throw InputError("with these factors the replay would last for decades");
  if (change.subject == kLaunchOverhead) return RemoveLaunchOverhead();
  if (change.subject == kCommunication)
    return ScaleSlices(SlicesOfClass(analysis, ClassKey(WorkClass::kCommunication)), 0);
  if (change.subject == kCalls) return ScaleSlices(CallsOf(analysis, change.text), change.factor);
  const auto find = change.subject == kName
                        ? SlicesNamed
                        : (change.subject == kClass ? SlicesOfClass : SlicesOfModules);
  return ScaleSlices(find(analysis, change.text), change.factor);
}

void Scenario::ScaleNode(ReplayGraph::NodeId node, double factor) {
  if (graph_.changes_only_steps() && graph_.analysis().StepOf(graph_.nodes()[node].slice) < 0)
    return;
  factors_.resize(graph_.nodes().size(), 1);
  factors_[node] *= factor;
}

Scenario::Matches Scenario::ScaleSlices(std::vector<SliceId> slices, double factor) {
  const Analysis& analysis = graph_.analysis();
  const Trace& trace = analysis.trace();
  if (!std::ranges::is_sorted(slices)) std::ranges::sort(slices);
  slices.erase(std::ranges::unique(slices).begin(), slices.end());
  Matches matches;
  HostChange change{factor, std::vector<std::vector<TimeSpan>>(graph_.programs().size()),
                    factor == 0};
  std::vector<bool> is_scaled(trace.size());
  std::vector<int64_t> reached(trace.tracks.size(), kAllTime.begin);

  bool has_host_slices = false;
  for (const SliceId slice : slices) {
    is_scaled[slice] = true;
    if (graph_.NodeOf(slice) != ReplayGraph::kNoNode) continue;
    has_host_slices = true;
    if (analysis.Kind(slice) == SliceKind::kNoWork) continue;
    const TrackId track = trace.slices.track[slice];
    const TimeSpan span = SpanOf(trace, slice);
    const int64_t ns = span.Overlap({reached[track], kAllTime.end});
    reached[track] = std::max(reached[track], span.end);
    if (ns == 0) continue;
    matches.slices.push_back(slice);
    // A frame around all steps is in none of them.
    if (analysis.StepOf(slice) >= 0)
      (graph_.Drives(track) ? matches.ns : matches.unreplayed_ns) += ns;
    if (!graph_.Drives(track)) continue;
    std::vector<TimeSpan>& own = change.spans[graph_.ProgramOf(track)];
    if (own.empty() || span.begin > own.back().end) own.push_back(span);
    own.back().end = std::max(own.back().end, span.end);
  }
  if (has_host_slices) {
    for (const SliceId slice : trace.ids()) {
      const SliceId parent = trace.slices.parent[slice];
      if (parent != kNoSlice && is_scaled[parent]) is_scaled[slice] = true;
    }
    for (const Link& early : trace.early_calls.all())
      is_scaled[early.from] = is_scaled[early.from] || is_scaled[early.to];
  }
  const auto host_slices = std::ssize(matches.slices);
  for (ReplayGraph::NodeId id = 0; id < std::ssize(graph_.nodes()); ++id) {
    const ReplayGraph::Node& node = graph_.nodes()[id];
    const bool follows_launch =
        has_host_slices && node.launch != kNoSlice && node.launch != node.slice;
    if (!is_scaled[node.slice] &&
        !(follows_launch && IsLaunchedIn(graph_, node, is_scaled, change.spans)))
      continue;
    ScaleNode(id, factor);
    matches.slices.push_back(node.slice);
    if (analysis.StepOf(node.slice) >= 0) matches.ns += trace.slices.duration[node.slice];
  }
  matches.ns += matches.unreplayed_ns;
  std::ranges::inplace_merge(matches.slices, matches.slices.begin() + host_slices);
  if (has_host_slices) host_changes_.push_back(std::move(change));
  return matches;
}

void Scenario::RemoveHostTime(std::vector<std::vector<TimeSpan>> spans_of_program) {
  host_changes_.push_back({0, std::move(spans_of_program)});
}

// A graph replaces a run of launches and the dispatching between them. A longer pause between two
// launches is other work, such as loading data, and stays.
Scenario::Matches Scenario::RemoveLaunchOverhead() {
  constexpr int64_t kLongestDispatchNanos = 1'000'000;
  const Analysis& analysis = graph_.analysis();
  const Trace& trace = analysis.trace();
  Matches matches;
  std::vector<std::vector<TimeSpan>> spans(graph_.programs().size());
  for (const Link& link : trace.launches.all()) {
    const TrackId thread = trace.slices.track[link.from];
    if (!graph_.Drives(thread) || analysis.Kind(link.from) == SliceKind::kNoWork ||
        (!matches.slices.empty() && matches.slices.back() == link.from))
      continue;
    std::vector<TimeSpan>& own = spans[graph_.ProgramOf(thread)];
    TimeSpan span = SpanOf(trace, link.from);
    if (own.empty() || span.begin - own.back().end > kLongestDispatchNanos)
      own.push_back({span.begin, span.begin});
    span = {own.back().end, std::max(span.end, own.back().end)};
    own.back().end = span.end;
    matches.slices.push_back(link.from);
    if (analysis.StepOf(link.from) >= 0) matches.ns += span.length();
  }
  RemoveHostTime(std::move(spans));
  return matches;
}

void Scenario::RemoveDelaysBefore(std::span<const SliceId> work, bool of_other_streams) {
  delays_.resize(graph_.nodes().size());
  for (const SliceId slice : work) {
    if (const ReplayGraph::NodeId node = graph_.NodeOf(slice); node != ReplayGraph::kNoNode)
      delays_[node] = of_other_streams ? Delay::kNoneAndOwnStream : Delay::kNone;
  }
}

void Scenario::RemoveUnexplainedDelays() {
  delays_.resize(graph_.nodes().size());
  for (size_t node = 0; node < delays_.size(); ++node) {
    if (graph_.nodes()[node].extra_delay > DependencyGraph::kLongestStartNanos)
      delays_[node] = Delay::kTypical;
  }
}

}  // namespace loopscope::inline analysis
