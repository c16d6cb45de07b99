#include "analysis/overview.h"

#include <numeric>

#include "analysis/between_steps.h"
#include "analysis/idle_findings.h"
#include "analysis/memory_use.h"
#include "analysis/rank_summary.h"
#include "analysis/replay/finding_gains.h"
#include "analysis/rival_causes.h"
#include "analysis/slow_steps.h"
#include "analysis/statistics.h"
#include "analysis/uneven_devices.h"
#include "support/parallel.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

class OverviewMaker {
 public:
  explicit OverviewMaker(const Analysis& analysis)
      : analysis_(analysis), trace_(analysis.trace()), overview_{StatisticsOf(analysis.steps())} {}

  Overview Make(size_t most_rows) && {
    if (FindProblem(trace_.problems, ProblemKind::kUnknownDevice) != nullptr) {
      MakeTables(most_rows);
      return std::move(overview_);
    }
    IdleTime idle;
    std::vector<MemoryTrend> trends;
    std::unique_ptr<ReplayGraph> graph;
    std::optional<Finding> between;
    BackgroundPython background;
    const std::array<std::function<void()>, 6> jobs{
        [&] { graph = std::make_unique<ReplayGraph>(analysis_); },
        [&] { idle = ExplainIdleTime(analysis_, analysis_.steps()); },
        [&] {
          MakeTables(most_rows);
          DescribeWork();
          FindCostliestWork();
        },
        [&] { between = FindTimeBetweenSteps(analysis_); },
        [&] { background = MeasureBackgroundPython(analysis_); },
        [&] { trends = FindMemoryTrends(analysis_); }};
    InParallel(jobs.size(), [&](size_t job) { jobs.at(job)(); });
    AddIdleTime(idle);
    if (between) overview_.findings.push_back(std::move(*between));
    if (std::optional<Finding> uneven = FindUnevenDevices(analysis_))
      overview_.findings.push_back(std::move(*uneven));
    if (std::optional<Finding> slow = FindSlowSteps(analysis_, idle))
      AddSlowSteps(std::move(*slow));
    FindStraggler(idle);
    KeepCostliest();
    AddRivalCauses(analysis_, background, static_cast<double>(overview_.steps.mean.total_ns()),
                   overview_.findings);
    ReplayGains(*graph, overview_.findings);
    std::ranges::stable_sort(overview_.findings, std::greater(),
                             [](const Finding& one) { return one.gain_ns.value_or(one.ns); });
    AddMemoryFaults(trends);
    if (!analysis_.has_steps()) FindPossibleMarker();
    return std::move(overview_);
  }

 private:
  using Kind = Finding::Kind;

  std::function<bool(SliceId)> OfKind(SliceKind kind) const {
    return [this, kind](SliceId slice) { return analysis_.Kind(slice) == kind; };
  }

  void MakeTables(size_t most_rows) {
    totals_ = std::make_unique<NameTotals>(analysis_);
    // A producer that only names its operators has them under the kernels that they ran. A range's
    // own time is not an operator's, but a range may launch work, or be all that is recorded.
    overview_.operators = totals_->OnHost(most_rows, [this](SliceId slice) {
      const SliceKind kind = trace_.Kind(slice);
      const Purpose purpose = trace_.PurposeOf(slice);
      return kind == SliceKind::kOperator || IsDeviceWork(kind) ||
             (kind == SliceKind::kAnnotation &&
              (!analysis_.devices().empty() || !has_operators_ || purpose == Purpose::kCollective ||
               purpose == Purpose::kCompiledRegion));
    });
    overview_.kernels = totals_->OnDevice(most_rows, [](SliceId) { return true; });
    overview_.has_shapes = HasShapes();
  }

  void AddIdleTime(const IdleTime& idle) {
    const auto steps = static_cast<double>(analysis_.steps().size());
    overview_.work.gaps = idle.typical_gaps / steps;
    overview_.work.gap_ns = idle.gap_ns / steps;
    overview_.work.median_gap_ns = idle.median_gap_ns;
    overview_.idle_by_phase = idle.by_phase;
    for (PhaseIdle& phase : overview_.idle_by_phase) phase.ns /= steps;
    const std::vector<Finding> findings = FindIdleFindings(analysis_, idle);
    overview_.findings.insert(overview_.findings.begin(), findings.begin(), findings.end());
  }

  void DescribeWork() {
    const auto steps = static_cast<double>(analysis_.steps().size());
    WorkFacts& facts = overview_.work;
    facts = {.work_ns = totals_->work_ns(),
             .attributed_ns = totals_->attributed_ns(),
             .share_outside_steps = analysis_.has_steps() ? analysis_.marked().share_outside : 0};
    std::vector<int64_t> durations;
    for (const GpuDevice& device : analysis_.devices()) {
      for (const auto& [launch, work] : device.work) {
        if (!analysis_.IsInStep(work)) continue;
        if (analysis_.Kind(work) != SliceKind::kCopy)
          durations.push_back(trace_.slices.duration[work]);
        if (launch == kNoSlice || trace_.PurposeOf(launch) != Purpose::kReplaying) continue;
        const double weight = analysis_.WeightOf(work) / steps;
        if (trace_.launches.From(launch).front().to == work) facts.replays += weight;
        facts.replayed_pieces += weight;
        facts.replayed_ns += weight * static_cast<double>(trace_.slices.duration[work]);
      }
    }
    facts.median_kernel_ns = SpreadOf(std::move(durations)).median;
    for (const SliceId slice : trace_.ids()) {
      if (analysis_.Kind(slice) == SliceKind::kPython && analysis_.IsInStep(slice))
        ++facts.python_calls;
    }
    facts.python_calls /= steps;
  }

  // About the first of some rows. It costs that row's time, unless `ns` is given for all of a kind.
  void AddFinding(Kind kind, const std::vector<NameCost>& rows,
                  const std::function<bool(SliceId)>& is_of_kind, std::optional<int64_t> ns = {}) {
    if (rows.empty()) return;
    const NameCost& top = rows[0];
    const double cost = ns ? static_cast<double>(*ns) : top.self_ns;
    Finding finding{.kind = kind,
                    .ns = cost,
                    .gain_ns = cost,
                    .count = top.calls,
                    .subject = top.name,
                    .slice = top.longest};
    const StringId name = analysis_.names().IdOf(top.longest);
    const auto add = [&](SliceId slice) {
      if ((ns || analysis_.names().IdOf(slice) == name) && is_of_kind(slice) &&
          analysis_.IsInStep(slice))
        finding.slices.push_back(slice);
    };
    for (const GpuDevice& device : analysis_.devices()) {
      for (const Link& link : device.work) add(link.to);
    }
    if (analysis_.devices().empty()) {
      for (const SliceId slice : trace_.ids()) add(slice);
    }
    overview_.findings.push_back(std::move(finding));
  }

  // A compiled region's own time belongs to operators that are not recorded, and may be costlier.
  void NameOpaqueRegion(Finding& costliest) const {
    const std::vector<NameCost> regions = totals_->OnHost(
        1, [this](SliceId slice) { return trace_.PurposeOf(slice) == Purpose::kCompiledRegion; });
    if (!regions.empty() && regions[0].name != costliest.subject &&
        2 * regions[0].self_ns >= costliest.ns)
      costliest.detail = regions[0].name;
  }

  void FindCostliestWork() {
    const TimeSplit& mean = overview_.steps.mean;
    if (analysis_.devices().empty()) {
      const auto operators = OfKind(SliceKind::kOperator);
      const auto collectives = [this](SliceId slice) {
        return trace_.PurposeOf(slice) == Purpose::kCollective;
      };
      AddFinding(Kind::kOperator, totals_->OnHost(1, operators), operators);
      if (!overview_.findings.empty()) NameOpaqueRegion(overview_.findings.back());
      if (mean.communication_ns > 0)
        AddFinding(Kind::kCommunication, totals_->OnHost(1, collectives), collectives,
                   mean.communication_ns);
      return;
    }
    const auto add = [this](Kind kind, SliceKind of, std::optional<int64_t> ns) {
      if (ns != 0) AddFinding(kind, totals_->OnDevice(1, OfKind(of)), OfKind(of), ns);
    };
    add(Kind::kKernel, SliceKind::kCompute, std::nullopt);
    add(Kind::kCommunication, SliceKind::kCommunication, mean.communication_ns);
    add(Kind::kCopies, SliceKind::kCopy, mean.copy_ns);
  }

  // What happens only in the slow steps is told once, with them.
  void AddSlowSteps(Finding slow) {
    constexpr double kNearlyAll = 0.8;
    std::erase_if(overview_.findings, [&](const Finding& other) {
      return slow.excess && slow.excess->habit.kind == Habit::Kind::kHost &&
             other.activity == slow.excess->habit.activity && other.subject == slow.subject &&
             slow.ns >= kNearlyAll * other.ns;
    });
    overview_.findings.push_back(std::move(slow));
  }

  void FindStraggler(const IdleTime& idle) {
    if (analysis_.ranks().size() < 2) return;
    RankSummary summary;
    summary.Add(analysis_, idle);
    const RankReport report = summary.Report();
    if (report.collectives.empty()) return;
    const auto communication =
        std::ranges::find(overview_.findings, Kind::kCommunication, &Finding::kind);
    const bool is_exposed = communication != overview_.findings.end();
    if (is_exposed && report.mismatched == 0 && 2 * report.transfer_ns <= communication->ns)
      communication->waiting_ns = communication->ns - report.transfer_ns;
    if (!report.straggler) return;
    const double ns =
        std::min(report.delay_ns, static_cast<double>(overview_.steps.mean.total_ns()));
    Finding finding{.kind = Kind::kStraggler,
                    .ns = ns,
                    .gain_ns = ns,
                    .subject = report.ranks[*report.straggler].label,
                    .excess = report.difference};
    for (const size_t rank : report.as_slow) finding.subject += ", " + report.ranks[rank].label;
    for (const CollectiveWait& wait : report.collectives) {
      if (report.IsSlow(wait.last_rank)) finding.slices.push_back(wait.longest);
    }
    if (finding.slices.empty()) return;
    finding.slice = finding.slices.front();
    if (is_exposed && 2 * ns >= communication->ns) communication->detail = finding.subject;
    overview_.findings.push_back(std::move(finding));
  }

  void KeepCostliest() {
    constexpr size_t kMaxFindings = 6;
    constexpr double kLeastShare = 0.02;
    std::vector<Finding>& findings = overview_.findings;
    std::erase_if(findings, [this](const Finding& one) {
      return one.ns <= kLeastShare * static_cast<double>(overview_.steps.mean.total_ns());
    });
    std::ranges::stable_sort(findings, std::greater(), &Finding::ns);
    findings.resize(std::min(findings.size(), kMaxFindings));
    for (Finding& finding : findings) {
      if (!std::ranges::is_sorted(finding.slices)) std::ranges::sort(finding.slices);
      finding.slices.erase(std::ranges::unique(finding.slices).begin(), finding.slices.end());
    }
  }

  // Only the worst of each sort is a finding. The memory report has every device.
  void AddMemoryFaults(const std::vector<MemoryTrend>& trends) {
    std::optional<Finding> failure;
    std::optional<Finding> growth;
    for (const MemoryTrend& trend : trends) {
      const auto about = [&](Kind kind, SliceId owner, int64_t bytes) {
        return Finding{.kind = kind,
                       .subject = owner != kNoSlice ? analysis_.names().Of(owner) : "",
                       .detail = trend.name,
                       .rank = analysis_.LabelAmongRanks(trend.rank),
                       .bytes = bytes,
                       .is_host_memory = trend.is_of_host};
      };
      if (!trend.failures.empty() && !failure) {
        const FailedRequest& first = trend.failures.front();
        failure = about(Kind::kOutOfMemory, first.owner, first.bytes);
        failure->unused_bytes = first.unused_bytes;
        failure->count = static_cast<double>(trend.failures.size());
        failure->slice = first.event;
        for (const FailedRequest& one : trend.failures) failure->slices.push_back(one.event);
      }
      if (trend.is_leaking && (!growth || trend.growth_bytes > growth->bytes)) {
        growth = about(Kind::kMemoryGrowth, trend.origin, trend.growth_bytes.value_or(0));
        growth->slices = trend.kept;
        growth->slice = trend.kept.front();
      }
    }
    for (const std::optional<Finding>& finding : {growth, failure}) {
      if (finding) overview_.findings.insert(overview_.findings.begin(), *finding);
    }
  }

  // The costliest kernel that comes at a steady pace, and so probably once in each turn of a loop.
  void FindPossibleMarker() {
    constexpr size_t kFewestPeriods = 3;
    constexpr size_t kMaxTried = 20;
    const std::vector<NameCost> kernels = totals_->OnDevice(kMaxTried, OfKind(SliceKind::kCompute));
    std::map<std::pair<StringId, TrackId>, std::vector<SliceId>> calls;
    const auto key = [this](SliceId slice) {
      return std::pair(analysis_.names().IdOf(slice), trace_.slices.track[slice]);
    };
    for (const NameCost& kernel : kernels) calls[key(kernel.longest)];
    for (const GpuDevice& device : analysis_.devices()) {
      for (const Link& link : device.work) {
        if (const auto known = calls.find(key(link.to)); known != calls.end())
          known->second.push_back(link.to);
      }
    }
    for (const NameCost& kernel : kernels) {
      std::vector<int64_t> periods;
      std::vector<int64_t> durations;
      for (const SliceId call : calls[key(kernel.longest)]) {
        periods.push_back(trace_.slices.start[call]);
        durations.push_back(trace_.slices.duration[call]);
      }
      if (periods.size() <= kFewestPeriods) continue;
      // One that is now long and now short has several callers in a step, however even its beat.
      if (Percentile(durations, 0.9) > 4 * Percentile(durations, 0.1)) continue;
      std::adjacent_difference(periods.begin(), periods.end(), periods.begin());
      periods.erase(periods.begin());
      if (2 * Percentile(periods, 0.9) > 3 * Percentile(periods, 0.1)) continue;
      overview_.possible_marker = kernel.name;
      return;
    }
  }

  // One call of each name is asked, since reading them all is slow.
  bool HasShapes() const {
    SliceArgs args(trace_);
    std::vector<bool> is_asked(analysis_.names().size());
    for (const SliceId slice : trace_.ids()) {
      if (analysis_.Kind(slice) > SliceKind::kAnnotation || is_asked[analysis_.names().IdOf(slice)])
        continue;
      is_asked[analysis_.names().IdOf(slice)] = true;
      if (!args.Shape(slice).empty() || !ShapeInName(trace_.Name(slice)).empty()) return true;
    }
    return false;
  }

  const Analysis& analysis_;
  const Trace& trace_;
  Overview overview_;
  std::unique_ptr<NameTotals> totals_;
  bool has_operators_ = trace_.Contains(SliceKind::kOperator);
};

}  // namespace

Overview MakeOverview(const Analysis& analysis, size_t most_rows) {
  return analysis.steps().empty() ? Overview() : OverviewMaker(analysis).Make(most_rows);
}

}  // namespace loopscope::inline analysis
