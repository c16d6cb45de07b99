#include "analysis/idle_findings.h"

namespace loopscope::inline analysis {
namespace {

class IdleFinder {
 public:
  IdleFinder(const Analysis& analysis, const IdleTime& idle)
      : analysis_(analysis),
        idle_(idle),
        steps_(static_cast<double>(analysis.steps().size())),
        ranks_(analysis.ranks().size()) {
    for (const TraceStep& step : analysis.steps()) {
      RankTotals& rank = ranks_[step.rank];
      ++rank.steps;
      rank.ns += static_cast<double>(step.span.length());
      rank.has_device = !analysis.work().DevicesOf(step.cycle).empty();
      idle_ns_ += static_cast<double>(step.split.idle_ns);
    }
  }

  std::vector<Finding> Find() && {
    if (AddCapture()) return std::move(findings_);
    AddNamedCosts();
    if (analysis_.devices().empty()) {
      AddOutsideOperators();
      return std::move(findings_);
    }
    for (Finding& finding : findings_) {
      if (finding.activity == HostActivity::kPython ||
          finding.activity == HostActivity::kUnrecorded)
        NameWhatBlocks(finding);
    }
    AddLateLaunches();
    AddSyncs();
    for (const GapCause cause : {GapCause::kStream, GapCause::kLaunch, GapCause::kUnknown,
                                 GapCause::kQueued, GapCause::kGraph}) {
      Finding finding = FindingOf(static_cast<Kind>(cause), idle_.of(cause));
      // With one start in a step, there is nothing to fuse.
      if (cause == GapCause::kLaunch && finding.count < 2) continue;
      if (cause == GapCause::kQueued) NameWhatWasQueued(finding);
      findings_.push_back(std::move(finding));
    }
    findings_.push_back(FindingOf(Kind::kOutsideGpuWork, idle_.outside));
    findings_.back().ns = IdleInAStep(idle_.outside.ns - named_outside_ns_);
    findings_.back().gain_ns = findings_.back().ns;
    return std::move(findings_);
  }

 private:
  using Kind = Finding::Kind;

  struct RankTotals {
    double steps = 0;
    double ns = 0;
    bool has_device = false;
  };

  struct NamedCost {
    size_t finding = 0;
    std::map<uint32_t, double> ns_of_rank;  // In each step.
  };

  std::string NameOf(SliceId slice) const {
    return slice != kNoSlice ? analysis_.names().Of(slice) : "";
  }

  // Gaps are cut to the steps' times, and work belongs to the step that launched it. At the edges
  // of a recording the two can differ a little.
  double IdleInAStep(double ns) const { return std::clamp(ns, 0.0, idle_ns_) / steps_; }

  Finding FindingOf(Kind kind, const IdleShare& share) const {
    return {.kind = kind,
            .ns = IdleInAStep(share.ns),
            .gain_ns = IdleInAStep(share.ns),
            .count = share.count / steps_,
            .slice = share.slice,
            .span = share.longest,
            .slices = share.slices};
  }

  // Returns whether so much is captured that no idle time means anything.
  bool AddCapture() {
    const Trace& trace = analysis_.trace();
    Finding finding{.kind = Kind::kCapture, .ns = IdleInAStep(idle_.of(GapCause::kCapture).ns)};
    for (const Capture& capture : trace.captures) {
      if (analysis_.StepOf(capture.first) < 0 || capture.launches == 0) continue;
      finding.count += static_cast<double>(capture.launches);
      finding.slices.push_back(capture.first);
      if (finding.span) continue;
      finding.slice = capture.first;
      finding.span = {trace.slices.start[capture.first], trace.End(capture.last)};
    }
    if (finding.slices.empty()) return false;
    const bool is_most = finding.count > static_cast<double>(trace.launches.all().size());
    if (is_most) finding.ns = IdleInAStep(idle_ns_);
    findings_.push_back(std::move(finding));
    return is_most;
  }

  // Without a device, a hold-up also has the operators that it calls.
  double TimeOf(const HostCost& cost) const {
    return ranks_[cost.rank].has_device || IsHoldUp(cost.activity) ? cost.ns() : cost.first_ns;
  }

  // Every program spends some time in its loader and in Python. Only much of it is a fault.
  bool StandsOut(const HostCost& cost) const {
    constexpr double kSlowCallNanos = 500'000;
    const RankTotals& rank = ranks_[cost.rank];
    const double share = TimeOf(cost) / rank.ns;
    if (cost.activity == HostActivity::kDispatch) return false;
    // Without steps or a device, a program that records nothing may have nothing to do.
    if (cost.activity == HostActivity::kUnrecorded && !rank.has_device && !analysis_.has_steps())
      return false;
    if (!IsHoldUp(cost.activity))
      return share >= 0.1 && TimeOf(cost) >= kSlowCallNanos * static_cast<double>(cost.calls);
    if (rank.has_device) return share >= 0.02;
    if (cost.activity != HostActivity::kDataLoading) return share >= 0.05;
    return cost.first_ns / rank.ns >= 0.2 || share >= 1.0 / 3;
  }

  void AddNamedCosts() {
    for (const HostCost& cost : idle_.host) {
      if (!StandsOut(cost)) continue;
      named_first_ns_ += cost.first_ns;
      named_second_ns_ += cost.second_ns;
      AddNamedCost(cost);
    }
    for (const HostCost& cost : idle_.host_outside) {
      if (cost.activity == HostActivity::kUnrecorded || !StandsOut(cost)) continue;
      named_outside_ns_ += cost.ns();
      AddNamedCost(cost);
    }
  }

  void AddNamedCost(const HostCost& cost) {
    const auto [named, is_new] =
        named_.try_emplace({cost.activity, IsHoldUp(cost.activity) ? "" : NameOf(cost.slice),
                            cost.activity == HostActivity::kUnrecorded ? NameOf(cost.detail) : ""},
                           NamedCost{findings_.size()});
    if (is_new) findings_.push_back(FirstFindingOf(cost));
    Finding& finding = findings_[named->second.finding];
    if (finding.rank != analysis_.ranks()[cost.rank].label) finding.rank.clear();
    finding.ns += TimeOf(cost) / steps_;
    finding.count += static_cast<double>(cost.calls) / steps_;
    double& of_rank = named->second.ns_of_rank[cost.rank];
    of_rank += TimeOf(cost) / ranks_[cost.rank].steps;
    finding.gain_ns = std::max(finding.gain_ns.value_or(0), of_rank);
    finding.slices.insert(finding.slices.end(), cost.slices.begin(), cost.slices.end());
    finding.host_spans.insert(finding.host_spans.end(), cost.spans.begin(), cost.spans.end());
  }

  Finding FirstFindingOf(const HostCost& cost) const {
    Kind kind = ranks_[cost.rank].has_device ? Kind::kHostGaps : Kind::kOutsideOperators;
    if (cost.activity == HostActivity::kAllocating) kind = Kind::kAllocation;
    Finding finding{.kind = kind,
                    .activity = cost.activity,
                    .subject = NameOf(cost.slice),
                    .detail = NameOf(cost.detail),
                    .rank = ranks_.size() > 1 ? analysis_.ranks()[cost.rank].label : "",
                    .slice = cost.slice != kNoSlice ? cost.slice : cost.detail,
                    .span = cost.longest};
    // Time outside every range lies in the steps themselves, or without any in the device's gaps.
    if (cost.slice == kNoSlice && !analysis_.has_steps()) {
      for (const GapCause cause : {GapCause::kHost, GapCause::kSync})
        finding.slices.insert(finding.slices.end(), idle_.of(cause).slices.begin(),
                              idle_.of(cause).slices.end());
    }
    for (const TraceStep& step : analysis_.steps()) {
      if (cost.slice == kNoSlice && step.slice != kNoSlice) finding.slices.push_back(step.slice);
    }
    return finding;
  }

  // The name with the largest total among the costs that have no finding of their own, if that is
  // at least a third of their time.
  std::string LargestUnnamed(double total_ns) const {
    std::map<StringId, double> by_name;
    for (const HostCost& cost : idle_.host) {
      if (cost.slice != kNoSlice && !IsHoldUp(cost.activity) && !StandsOut(cost))
        by_name[analysis_.names().IdOf(cost.slice)] += cost.first_ns;
    }
    const auto top =
        std::ranges::max_element(by_name, {}, [](const auto& one) { return one.second; });
    return top != by_name.end() && 3 * top->second >= total_ns ? analysis_.names()[top->first] : "";
  }

  void AddOutsideOperators() {
    if (!analysis_.has_steps()) return;
    const TraceStep& median = analysis_.steps()[analysis_.MedianStep()];
    const double ns = idle_ns_ - named_first_ns_;
    Finding finding{.kind = Kind::kOutsideOperators,
                    .ns = IdleInAStep(ns),
                    .gain_ns = IdleInAStep(ns),
                    .subject = LargestUnnamed(ns),
                    .slice = median.slice,
                    .span = median.span};
    for (const TraceStep& step : analysis_.steps()) finding.slices.push_back(step.slice);
    findings_.push_back(std::move(finding));
  }

  void AddLateLaunches() {
    constexpr double kFewestGaps = 10;
    const double ns = idle_.of(GapCause::kHost).ns - named_first_ns_;
    Finding finding = FindingOf(Kind::kHostGaps, idle_.of(GapCause::kHost));
    finding.gain_ns = finding.ns = IdleInAStep(ns);
    finding.is_launch_bound =
        idle_.short_gaps.count >= kFewestGaps * steps_ && 2 * idle_.short_gaps.ns >= ns;
    if (finding.is_launch_bound) {
      finding.slice = idle_.short_gaps.slice;
      finding.span = idle_.short_gaps.longest;
    }
    finding.subject = LargestUnnamed(ns);
    if (finding.subject.empty() && !idle_.by_phase.empty() && 3 * idle_.by_phase[0].ns >= ns &&
        idle_.by_phase[0].phase != Purpose::kDataLoading)
      finding.subject = NameOf(idle_.by_phase[0].range);
    NameWhatBlocks(finding);
    findings_.push_back(std::move(finding));
  }

  // A host that is blocked in one part of a step could have used that time to run ahead, and would
  // then not be late in another.
  void NameWhatBlocks(Finding& finding) const {
    const Trace& trace = analysis_.trace();
    std::vector<bool> launches(trace.tracks.size());
    for (const Link& link : trace.launches.all()) {
      if (analysis_.Kind(link.to) != SliceKind::kCopy)
        launches[trace.slices.track[link.from]] = true;
    }
    std::map<StringId, double> by_name;
    std::map<StringId, SliceId> example;
    double blocked_ns = 0;
    for (TrackId thread = 0; thread < trace.tracks.size(); ++thread) {
      for (const SliceId wait : analysis_.graph().WaitsUntil(thread, kAllTime.end)) {
        if (!analysis_.IsInStep(wait) || !launches[thread]) continue;
        const double ns = static_cast<double>(trace.slices.duration[wait]) / steps_;
        const SliceId waiting = WaitingOperator(analysis_, wait);
        by_name[analysis_.names().IdOf(waiting)] += ns;
        SliceId& longest =
            example.try_emplace(analysis_.names().IdOf(waiting), waiting).first->second;
        if (trace.slices.duration[waiting] > trace.slices.duration[longest]) longest = waiting;
        blocked_ns += ns;
      }
    }
    if (by_name.empty() || 2 * blocked_ns < finding.ns) return;
    finding.waiting_ns = blocked_ns;
    const auto top =
        std::ranges::max_element(by_name, {}, [](const auto& one) { return one.second; });
    finding.blocking_call = example[top->first];
  }

  void AddSyncs() {
    if (idle_.by_sync.empty()) return;
    Finding finding = FindingOf(Kind::kSyncGaps, idle_.of(GapCause::kSync));
    finding.ns = IdleInAStep(idle_.of(GapCause::kSync).ns - named_second_ns_);
    // Without the wait, the host's other delays after it would be hidden as well.
    finding.gain_ns = IdleInAStep(idle_.of(GapCause::kSync).ns + idle_.of(GapCause::kHost).ns);
    finding.subject = NameOf(idle_.by_sync[0].slice);
    finding.blocking_call = idle_.by_sync[0].slice;
    findings_.push_back(std::move(finding));
  }

  void NameWhatWasQueued(Finding& finding) const {
    if (finding.slice == kNoSlice || !finding.span) return;
    const Trace& trace = analysis_.trace();
    finding.subject = NameOf(finding.slice);
    const TrackId thread = trace.slices.track[trace.LaunchOf(finding.slice)];
    const std::span<const SliceId> waits = analysis_.graph().WaitsUntil(thread, kAllTime.end);
    const auto wait = std::ranges::partition_point(
        waits, [&](SliceId one) { return trace.End(one) < finding.span->end; });
    if (wait != waits.end() &&
        2 * SpanOf(trace, *wait).Overlap(*finding.span) > finding.span->length())
      finding.detail = NameOf(*wait);
  }

  const Analysis& analysis_;
  const IdleTime& idle_;
  double steps_;
  std::vector<RankTotals> ranks_;
  double idle_ns_ = 0;
  // The part of the host's time that has findings of its own.
  double named_first_ns_ = 0;
  double named_second_ns_ = 0;
  double named_outside_ns_ = 0;
  std::map<std::tuple<HostActivity, std::string, std::string>, NamedCost> named_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> FindIdleFindings(const Analysis& analysis, const IdleTime& idle) {
  return IdleFinder(analysis, idle).Find();
}

}  // namespace loopscope::inline analysis
