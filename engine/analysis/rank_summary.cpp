#include "analysis/rank_summary.h"

#include <fmt/format.h>

#include "trace/slice_args.h"

namespace loopscope {
namespace {

// The same on every rank: a step's name, and after the first with that name, its number.
std::vector<std::string> StepLabels(const Analysis& analysis) {
  std::map<std::pair<uint32_t, StringId>, int> seen;
  std::vector<std::string> labels;
  for (const TraceStep& step : analysis.marked().steps) {
    const std::string& name = analysis.trace().Name(step.slice);
    const int number = ++seen[{step.rank, analysis.trace().slices.name[step.slice]}];
    if (step.is_steady())
      labels.push_back(number == 1 ? name : fmt::format("{} ({})", name, number));
  }
  // Periods begin wherever a rank's recording did.
  return analysis.has_steps() && !analysis.marked().are_periods
             ? labels
             : std::vector<std::string>(analysis.steps().size());
}

}  // namespace

void RankSummary::Add(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  const auto first = static_cast<uint32_t>(ranks_.size());
  std::vector<std::vector<TraceStep>> steps(analysis.ranks().size());
  for (const TraceStep& step : analysis.steps()) steps[step.rank].push_back(step);
  for (size_t rank = 0; rank < steps.size(); ++rank) {
    std::ranges::sort(steps[rank], {}, [](const TraceStep& step) { return step.span.length(); });
    ranks_.push_back({analysis.ranks()[rank].label, StatisticsOf(steps[rank]), analysis.has_steps(),
                      steps[rank].empty() ? TimeSpan() : steps[rank][steps[rank].size() / 2].span});
  }

  const std::vector<std::string> labels = StepLabels(analysis);
  SliceArgs args(trace);
  std::map<std::pair<uint32_t, Series>, std::vector<Collective>> found;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    const SliceRole role = analysis.Role(slice);
    if ((role != SliceRole::kCommunication &&
         (role != SliceRole::kAnnotation || !trace.Name(slice).starts_with("gloo:"))) ||
        analysis.StepOf(slice) < 0)
      continue;
    const uint32_t rank = analysis.RankOf(slice);
    const std::string kind = args.Value(slice, "Collective name");
    const Series series(
        labels[analysis.StepOf(slice)],
        args.Value(slice, "Process Group Name") + args.Value(slice, "Process Group Ranks"),
        kind.empty() ? trace.Name(slice) : kind);
    const TimeSpan span = SpanOf(trace, slice);
    const int64_t base = trace.sources[analysis.ranks()[rank].source].clock_base;
    found[{rank, series}].push_back(
        {{base + span.begin, base + span.end}, {{first + rank, slice, span.length()}}});
  }
  for (const auto& [key, more] : found)
    Join(collectives_[key.second], more, std::get<0>(key.second).empty());
}

// In a step the nth of one rank is the nth of another. Without steps, recordings may begin at
// different collectives, so those that overlap are joined, unless the clocks are too far apart.
void RankSummary::Join(std::vector<Collective>& known, const std::vector<Collective>& more,
                       bool by_time) {
  std::vector<std::pair<size_t, Part>> joins;
  for (size_t next = 0; const Collective& one : more) {
    while (by_time && next < known.size() && known[next].span.end <= one.span.begin) ++next;
    if (by_time && next < known.size() && known[next].span.Overlap(one.span) > 0)
      joins.emplace_back(next++, one.parts[0]);
  }
  if (by_time && 2 * joins.size() > std::min(known.size(), more.size())) {
    for (const auto& [index, part] : joins) known[index].parts.push_back(part);
    return;
  }
  for (size_t i = 0; i < more.size(); ++i) {
    if (i == known.size()) known.push_back({more[i].span});
    known[i].parts.push_back(more[i].parts[0]);
  }
}

RankReport RankSummary::Report() const {
  RankReport report{ranks_};
  const auto per_step = [&](uint32_t rank, int64_t ns) {
    return static_cast<double>(ns) /
           static_cast<double>(std::max<int64_t>(ranks_[rank].steps.count, 1));
  };
  for (const auto& [series, list] : collectives_) {
    for (const Collective& collective : list) {
      if (collective.parts.size() < 2) continue;
      const auto [last, first] = std::ranges::minmax(collective.parts, {}, &Part::ns);
      int64_t waits = 0;
      for (const Part& part : collective.parts) {
        waits += part.ns - last.ns;
        report.ranks[part.rank].waited_ns += per_step(part.rank, part.ns - last.ns);
      }
      report.ranks[last.rank].caused_ns += per_step(last.rank, first.ns - last.ns);
      report.ranks[last.rank].times_last += first.ns > last.ns ? 1 : 0;
      report.collectives.push_back(
          {std::get<2>(series), std::get<0>(series), std::ssize(collective.parts), last.ns,
           first.ns - last.ns, waits / (std::ssize(collective.parts) - 1), last.rank, first.slice});
    }
  }
  std::ranges::stable_sort(report.collectives, std::greater(), &CollectiveWait::longest_wait_ns);
  if (ranks_.size() < 2) return report;
  const auto delay = [&](const RankTimes& rank) {
    return report.collectives.empty()
               ? static_cast<double>(rank.has_steps ? rank.steps.median_ns : 0)
               : rank.caused_ns;
  };
  const auto worst = std::ranges::max_element(report.ranks, {}, delay);
  if (delay(*worst) > delay(std::ranges::min(report.ranks, {}, delay)))
    report.straggler = worst - report.ranks.begin();
  return report;
}

}  // namespace loopscope
