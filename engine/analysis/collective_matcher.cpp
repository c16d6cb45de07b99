#include "analysis/collective_matcher.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace loopscope::inline analysis {
namespace {

// In a step, the nth of one rank is the nth of another. Without steps, recordings may begin at
// different collectives, so those that overlap are joined, unless the clocks are too far apart.
void JoinRank(std::vector<MatchedCollective>& known, const std::vector<MatchedCollective>& more,
              bool by_time) {
  const auto span_of = [](const MatchedCollective& one) { return one.parts[0].span; };
  std::vector<std::pair<size_t, CollectivePart>> joins;
  for (size_t next = 0; const MatchedCollective& one : more) {
    if (!by_time) break;
    while (next < known.size() && span_of(known[next]).end <= span_of(one).begin) ++next;
    if (next < known.size() && span_of(known[next]).Overlap(span_of(one)) > 0)
      joins.emplace_back(next++, one.parts[0]);
  }
  if (by_time && 2 * joins.size() > std::min(known.size(), more.size())) {
    for (const auto& [index, part] : joins) known[index].parts.push_back(part);
    return;
  }
  for (size_t i = 0; i < more.size(); ++i) {
    if (i == known.size()) {
      known.push_back(more[i]);
    } else {
      known[i].parts.push_back(more[i].parts[0]);
    }
  }
}

// The point that lies in the most spans.
int64_t MostCoveredPoint(const std::map<size_t, TimeSpan>& spans) {
  std::vector<std::pair<int64_t, int>> edges;
  for (const auto& [index, span] : spans) {
    edges.emplace_back(span.begin, 1);
    edges.emplace_back(span.end, -1);
  }
  std::ranges::sort(edges);
  std::pair<int, int64_t> best;
  for (int depth = 0; const auto& [point, change] : edges)
    best = std::max(best, {depth += change, point});
  return best.second;
}

}  // namespace

const CollectivePart& MatchedCollective::last() const {
  return *std::ranges::min_element(parts, {},
                                   [](const CollectivePart& part) { return part.span.length(); });
}

// A step's label is its name, and after the first with that name, its number.
std::vector<std::string> CollectiveMatcher::LabelSteps(const Analysis& analysis,
                                                       std::span<const uint32_t> rank_ids) {
  std::vector<std::string> labels(analysis.steps().size());
  // Periods begin wherever a rank's recording did, so they do not correspond.
  if (!analysis.has_steps() || analysis.marked().are_periods) return labels;
  for (const TraceStep& step : analysis.marked().steps) {
    const std::string& name = analysis.trace().Name(step.slice);
    const int number = ++steps_seen_[{rank_ids[step.rank], name}];
    const auto steady =
        std::ranges::lower_bound(analysis.steps(), step.slice, {}, &TraceStep::slice);
    if (steady != analysis.steps().end() && steady->slice == step.slice)
      labels[steady - analysis.steps().begin()] =
          number == 1 ? name : fmt::format("{} ({})", name, number);
  }
  return labels;
}

void CollectiveMatcher::Add(const Analysis& analysis, std::span<const uint32_t> rank_ids) {
  using Pattern = Collective::Pattern;
  const Trace& trace = analysis.trace();
  const std::vector<std::string> labels = LabelSteps(analysis, rank_ids);
  for (const SliceId slice : trace.ids()) {
    const bool communicates = analysis.Kind(slice) == SliceKind::kCommunication ||
                              trace.PurposeOf(slice) == Purpose::kCollective;
    if (!communicates || !analysis.IsInStep(slice)) continue;
    const Collective* described = RowOf(trace.meaning.collectives, slice);
    Collective what = described != nullptr ? *described : Collective{.name = trace.Name(slice)};
    what.name = PlainName(what.name);
    const RankCycle& cycle = analysis.cycles()[analysis.CycleOf(slice)];
    const std::optional<int64_t> own = analysis.ranks()[cycle.rank].number;
    if (what.pattern == Pattern::kUnpaired || (what.peer && !own)) {
      ++unpaired_;
      continue;
    }
    if (what.peer && own) {
      const bool sends = what.pattern == Pattern::kSend;
      what.name =
          fmt::format("send {} to {}", sends ? *own : *what.peer, sends ? *what.peer : *own);
    }
    const std::string& step = labels[analysis.StepOf(slice)];
    const int64_t base = trace.sources[cycle.source].clock_base;
    const TimeSpan span = SpanOf(trace, slice);
    const uint32_t rank = rank_ids[cycle.rank];
    by_series_and_rank_[{step, what.peer ? "" : what.group, what.name}][rank].push_back(
        {what, step, {{rank, slice, {base + span.begin, base + span.end}}}});
  }
}

std::vector<MatchedCollective> CollectiveMatcher::Matches() const {
  std::vector<MatchedCollective> all;
  for (const auto& [series, by_rank] : by_series_and_rank_) {
    std::vector<MatchedCollective> joined;
    for (const auto& [rank, own] : by_rank) JoinRank(joined, own, std::get<0>(series).empty());
    for (MatchedCollective& one : joined) {
      if (one.parts.size() > 1) all.push_back(std::move(one));
    }
  }
  return all;
}

// Two parts overlap for a range of offsets between their clocks. For each pair of ranks, the offset
// in the most such ranges is taken to be the true one. A broadcast or a send may end before its
// receiver begins, so those prove nothing.
int64_t CountMismatched(std::span<const MatchedCollective> collectives) {
  using enum Collective::Pattern;
  constexpr int64_t kClockDriftNanos = 1'000'000;
  std::map<std::pair<uint32_t, uint32_t>, std::map<size_t, TimeSpan>> offsets_of_pair;
  for (size_t index = 0; index < collectives.size(); ++index) {
    const MatchedCollective& one = collectives[index];
    if (one.is_transfer() || one.what.pattern == kOther) continue;
    const CollectivePart& first = one.parts[0];
    for (const CollectivePart& part : std::span(one.parts).subspan(1))
      offsets_of_pair[{first.rank, part.rank}][index] = {
          part.span.begin - first.span.end - kClockDriftNanos,
          part.span.end - first.span.begin + kClockDriftNanos};
  }
  std::set<size_t> mismatched;
  for (const auto& [pair, offsets] : offsets_of_pair) {
    const int64_t offset = MostCoveredPoint(offsets);
    for (const auto& [index, possible] : offsets) {
      if (!possible.Holds({offset, offset})) mismatched.insert(index);
    }
  }
  return std::ssize(mismatched);
}

std::vector<MatchedCollective> MatchCollectives(const Analysis& analysis) {
  if (analysis.ranks().size() < 2) return {};
  std::vector<uint32_t> rank_ids(analysis.ranks().size());
  std::iota(rank_ids.begin(), rank_ids.end(), 0);
  CollectiveMatcher matcher;
  matcher.Add(analysis, rank_ids);
  return matcher.Matches();
}

Links LastToCome(const Analysis& analysis) {
  std::vector<Link> links;
  for (const MatchedCollective& collective : MatchCollectives(analysis)) {
    const SliceId last = collective.last().slice;
    for (const CollectivePart& part : collective.parts) {
      if (part.slice != last) links.push_back({part.slice, last});
    }
  }
  return Links(std::move(links));
}

}  // namespace loopscope::inline analysis
