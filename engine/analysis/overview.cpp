#include "analysis/overview.h"

#include <numeric>
#include <ranges>
#include "analysis/rank_summary.h"
#include "analysis/statistics.h"
#include "trace/slice_args.h"

namespace loopscope {
namespace {

class OverviewMaker {
 public:
  explicit OverviewMaker(const Analysis& analysis)
      : analysis_(analysis), trace_(analysis.trace()), overview_{StatisticsOf(analysis.steps())} {}

  Overview Make(size_t most_rows) && {
    constexpr size_t kMostFindings = 6;
    constexpr double kLeastShare = 0.02;
    if (analysis_.steps().empty()) return {};
    TotalNames();
    overview_.operators =
        Top(host_, most_rows, [](SliceRole role) { return role <= SliceRole::kAnnotation; });
    overview_.kernels = Top(gpu_, most_rows, [](SliceRole) { return true; });
    FindGaps();
    FindWork();
    FindSlowSteps();
    FindStraggler();
    std::vector<Finding>& findings = overview_.findings;
    std::erase_if(findings, [this](const Finding& one) {
      return one.ns <= kLeastShare * static_cast<double>(overview_.steps.mean.total_ns());
    });
    std::ranges::stable_sort(findings, std::greater(), &Finding::ns);
    findings.resize(std::min(findings.size(), kMostFindings));
    overview_.has_shapes = HasShapes();
    return std::move(overview_);
  }

 private:
  using Kind = Finding::Kind;

  struct Total {
    int64_t calls = 0;
    int64_t self_ns = 0;
    int64_t gpu_ns = 0;
    SliceId longest = kNoSlice;
  };

  double PerStep(int64_t sum) const {
    return static_cast<double>(sum) / static_cast<double>(overview_.steps.count);
  }

  void TotalNames() {
    const NameTable& names = analysis_.names();
    const std::vector<int64_t>& self = trace_.slices.self;
    host_.resize(names.size());
    gpu_.resize(names.size());
    for (SliceId slice = 0; slice < trace_.size(); ++slice) {
      if (!analysis_.IsInStep(slice)) continue;
      Total& total = (IsOnGpu(analysis_.Role(slice)) ? gpu_ : host_)[names.IdOf(slice)];
      ++total.calls;
      total.self_ns += self[slice];
      if (total.longest == kNoSlice || self[slice] > self[total.longest]) total.longest = slice;
    }
    for (const Link& link : trace_.launches.all()) {
      if (const SliceId caller = analysis_.OperatorAround(link.from);
          caller != kNoSlice && analysis_.IsInStep(link.to))
        host_[names.IdOf(caller)].gpu_ns += trace_.slices.duration[link.to];
    }
  }

  template <class Wanted>
  std::vector<const Total*> Ranked(const std::vector<Total>& totals,
                                   const Wanted& is_wanted) const {
    std::vector<const Total*> ranked;
    for (const Total& total : totals) {
      if (total.calls > 0 && is_wanted(analysis_.Role(total.longest))) ranked.push_back(&total);
    }
    std::ranges::stable_sort(ranked, std::greater(),
                             [](const Total* one) { return std::pair(one->gpu_ns, one->self_ns); });
    return ranked;
  }

  template <class Wanted>
  std::vector<NameCost> Top(const std::vector<Total>& totals, size_t count,
                            const Wanted& is_wanted) const {
    std::vector<NameCost> rows;
    for (const Total* total : Ranked(totals, is_wanted)) {
      if (rows.size() == count) break;
      rows.push_back({analysis_.names().Of(total->longest), PerStep(total->calls),
                      PerStep(total->self_ns), PerStep(total->gpu_ns)});
    }
    return rows;
  }

  // A rank with several GPUs has their mean, as in its split.
  void FindGaps() {
    GapsByCause totals;
    int64_t windows = 0;
    int64_t outside = 0;
    TimeSpan longest_outside;
    for (const GpuDevice& device : analysis_.devices()) {
      for (const TraceStep& step : analysis_.steps()) {
        if (std::ranges::count(device.ranks, step.rank) == 0) continue;
        AddGaps(device, step.span, totals);
        ++windows;
        for (const TimeSpan edge :
             {TimeSpan{step.span.begin, std::min(step.span.end, device.span.begin)},
              TimeSpan{std::max(step.span.begin, device.span.end), step.span.end}}) {
          outside += std::max<int64_t>(0, edge.length());
          if (edge.length() > longest_outside.length()) longest_outside = edge;
        }
      }
    }
    if (outside > 0)
      overview_.findings.push_back(
          {.kind = Kind::kOutsideGpuWork,
           .ns = static_cast<double>(outside) / static_cast<double>(windows),
           .span = longest_outside});
    for (size_t cause = 0; cause < kGapCauses; ++cause) {
      const auto& [count, ns, longest] = totals[cause];
      if (count == 0) continue;
      const SliceId culprit = longest.cause == GapCause::kSync
                                  ? analysis_.OperatorAround(longest.sync)
                                  : HostDuring(analysis_, longest);
      const SliceId named =
          culprit == kNoSlice && longest.cause == GapCause::kSync ? longest.sync : culprit;
      overview_.findings.push_back(
          {static_cast<Kind>(cause), static_cast<double>(ns) / static_cast<double>(windows),
           static_cast<double>(count) / static_cast<double>(windows),
           named != kNoSlice ? analysis_.names().Of(named) : "", longest.next, longest.span});
    }
  }

  // About the largest of some totals. It costs that one's time, unless `ns` says otherwise.
  void AddFinding(Kind kind, const std::vector<const Total*>& ranked,
                  std::optional<int64_t> ns = {}) {
    if (ranked.empty()) return;
    const Total& top = *ranked[0];
    overview_.findings.push_back({kind, ns ? static_cast<double>(*ns) : PerStep(top.self_ns),
                                  PerStep(top.calls), analysis_.names().Of(top.longest),
                                  top.longest});
  }

  void FindWork() {
    const auto only = [](SliceRole wanted) {
      return [wanted](SliceRole role) { return role == wanted; };
    };
    const TimeSplit& mean = overview_.steps.mean;
    if (analysis_.devices().empty()) {
      AddFinding(Kind::kOperator, Ranked(host_, only(SliceRole::kOperator)));
      const TraceStep& step = analysis_.steps()[analysis_.MedianStep()];
      std::vector<const Total*> ranges = Ranked(host_, only(SliceRole::kAnnotation));
      const bool is_explained =
          !ranges.empty() && 2 * PerStep(ranges[0]->self_ns) > static_cast<double>(mean.idle_ns);
      if (analysis_.has_steps())
        overview_.findings.push_back({Kind::kOutsideOperators, static_cast<double>(mean.idle_ns), 0,
                                      is_explained ? analysis_.names().Of(ranges[0]->longest) : "",
                                      step.slice, step.span});
      std::erase_if(ranges, [this](const Total* one) {
        return !trace_.Name(one->longest).starts_with("gloo:");
      });
      return AddFinding(Kind::kCommunication, ranges, mean.communication_ns);
    }
    const std::vector<const Total*> kernels = Ranked(gpu_, only(SliceRole::kCompute));
    AddFinding(Kind::kKernel, kernels);
    AddFinding(Kind::kCommunication, Ranked(gpu_, only(SliceRole::kCommunication)),
               mean.communication_ns);
    AddFinding(Kind::kCopies, Ranked(gpu_, only(SliceRole::kCopy)), mean.copy_ns);
    std::vector<const Total*> calls = Ranked(host_, only(SliceRole::kRuntime));
    std::erase_if(calls, [this](const Total* one) {
      const std::string& name = trace_.Name(one->longest);
      return name.find("Malloc") == name.npos && name.find("Free") == name.npos;
    });
    AddFinding(Kind::kAllocation, calls);
    if (!analysis_.has_steps()) FindPossibleMarker(kernels);
  }

  // The costliest kernel that comes at a steady pace, and so probably once in each turn of a loop.
  void FindPossibleMarker(const std::vector<const Total*>& kernels) {
    constexpr size_t kFewestPeriods = 3;
    constexpr size_t kMostTried = 20;
    std::map<std::pair<StringId, TrackId>, std::vector<int64_t>> starts;
    const auto key = [this](SliceId slice) {
      return std::pair(analysis_.names().IdOf(slice), trace_.slices.track[slice]);
    };
    for (const Total* kernel : kernels | std::views::take(kMostTried)) starts[key(kernel->longest)];
    for (const GpuDevice& device : analysis_.devices()) {
      for (const Link& link : device.work) {
        if (const auto times = starts.find(key(link.to)); times != starts.end())
          times->second.push_back(trace_.slices.start[link.to]);
      }
    }
    for (const Total* kernel : kernels | std::views::take(kMostTried)) {
      std::vector<int64_t>& periods = starts[key(kernel->longest)];
      if (periods.size() <= kFewestPeriods) continue;
      std::adjacent_difference(periods.begin(), periods.end(), periods.begin());
      periods.erase(periods.begin());
      if (2 * Percentile(periods, 0.9) > 3 * Percentile(periods, 0.1)) continue;
      overview_.possible_marker = analysis_.names().Of(kernel->longest);
      return;
    }
  }

  void FindSlowSteps() {
    if (!analysis_.has_steps()) return;
    const int64_t median = overview_.steps.median_ns;
    Finding finding{Kind::kSlowSteps};
    for (const TraceStep& step : analysis_.steps()) {
      if (step.span.length() <= median + median / 4) continue;
      finding.ns += PerStep(step.span.length() - median);
      ++finding.count;
      if (step.span.length() == overview_.steps.max_ns)
        std::tie(finding.slice, finding.span) = std::tie(step.slice, step.span);
    }
    overview_.findings.push_back(finding);
  }

  void FindStraggler() {
    if (analysis_.ranks().size() < 2) return;
    RankSummary summary;
    summary.Add(analysis_);
    const RankReport report = summary.Report();
    const auto worst = std::ranges::find(report.collectives, report.straggler.value_or(-1),
                                         &CollectiveWait::last_rank);
    if (worst == report.collectives.end()) return;
    const RankTimes& rank = report.ranks[worst->last_rank];
    overview_.findings.push_back({Kind::kStraggler, rank.caused_ns, 0, rank.label, worst->longest});
  }

  // One call of each name is asked, since reading them all is slow.
  bool HasShapes() const {
    SliceArgs args(trace_);
    return std::ranges::any_of(host_, [&](const Total& total) {
      return total.calls > 0 && (!args.Shape(total.longest).empty() ||
                                 !ShapeInName(trace_.Name(total.longest)).empty());
    });
  }

  const Analysis& analysis_;
  const Trace& trace_;
  Overview overview_;
  std::vector<Total> host_;  // By name.
  std::vector<Total> gpu_;
};

}  // namespace

Overview MakeOverview(const Analysis& analysis, size_t most_rows) {
  return OverviewMaker(analysis).Make(most_rows);
}

std::vector<SliceId> SlicesInSteps(const Analysis& analysis, std::string_view name) {
  const NameTable& names = analysis.names();
  StringId id = 0;
  while (id < names.size() && names[id] != name) ++id;
  std::vector<SliceId> slices;
  for (SliceId slice = 0; slice < analysis.trace().size(); ++slice) {
    if (names.IdOf(slice) == id && analysis.IsInStep(slice)) slices.push_back(slice);
  }
  return slices;
}

}  // namespace loopscope
