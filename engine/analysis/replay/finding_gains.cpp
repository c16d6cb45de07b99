#include "analysis/replay/finding_gains.h"

#include "analysis/replay/replayed_times.h"
#include "support/parallel.h"

namespace loopscope::inline analysis {
namespace {

using SpansOfPrograms = std::vector<std::vector<TimeSpan>>;

// Returns false if most of the time is on threads that only keep pace.
bool AddHostSpans(const ReplayGraph& graph, const Finding& finding, SpansOfPrograms& spans) {
  int64_t balance = 0;
  for (const auto& [track, span] : finding.host_spans) {
    if (graph.Drives(track)) spans[graph.ProgramOf(track)].push_back(span);
    balance += graph.Drives(track) ? span.length() : -span.length();
  }
  return balance > 0;
}

// What comes before the first launch and after the last work is told as time outside the work.
SpansOfPrograms HostTimeBesideWork(const ReplayGraph& graph) {
  const Trace& trace = graph.analysis().trace();
  SpansOfPrograms spans(graph.programs().size());
  for (const ReplayGraph::Node& node : graph.nodes()) {
    if (node.program == ReplayGraph::kNoProgram || node.launch == kNoSlice) continue;
    std::vector<TimeSpan>& own = spans[node.program];
    if (own.empty()) own.push_back(SpanOf(trace, node.launch));
    own[0].end = std::max(own[0].end, SpanOf(trace, node.slice).end);
  }
  return spans;
}

// A host that is faster, or runs further ahead, also hides its loader behind the device's work.
// That gain is the loader's finding's, so these two are measured with such causes already removed.
bool ComesAfterNamedCauses(const Finding& finding) {
  return !finding.activity &&
         (finding.kind == Finding::Kind::kHostGaps || finding.kind == Finding::Kind::kSyncGaps);
}

// A named cause may be on a thread that a replay cannot speed up, and still is not theirs to gain.
void CapAtUnnamedIdleTime(const Analysis& analysis, std::vector<Finding>& findings) {
  auto idle_ns = static_cast<double>(StatisticsOf(analysis.steps()).mean.idle_ns);
  for (const Finding& finding : findings) {
    if (finding.kind == Finding::Kind::kOutsideGpuWork ||
        finding.kind == Finding::Kind::kUnknownGaps ||
        (finding.activity && finding.kind != Finding::Kind::kBetweenSteps))
      idle_ns -= finding.ns;
  }
  for (Finding& finding : findings) {
    if (ComesAfterNamedCauses(finding))
      finding.gain_ns = std::min(finding.gain_ns.value_or(0), std::max(idle_ns, finding.ns));
  }
}

// Returns whether the scenario could be given the finding's cure.
bool RemoveCause(const ReplayGraph& graph, const Finding& finding, Scenario& scenario) {
  using enum Finding::Kind;
  if (finding.activity) {
    SpansOfPrograms spans(graph.programs().size());
    const bool is_replayed = AddHostSpans(graph, finding, spans);
    scenario.RemoveHostTime(std::move(spans));
    return is_replayed;
  }
  switch (finding.kind) {
    case kHostGaps:
      scenario.RemoveHostTime(HostTimeBesideWork(graph));
      return true;
    case kSyncGaps:
      scenario.RemoveSynchronisations();
      return true;
    case kStreamGaps:
    case kLaunchGaps:
    case kQueuedGaps:
    case kGraphGaps:
      scenario.RemoveDelaysBefore(finding.slices, finding.kind == kStreamGaps);
      return true;
    case kCommunication:
    case kCopies:
    case kKernel:
    case kOperator: {
      const Scenario::Matches matches = scenario.ScaleSlices(finding.slices, 0);
      return 10 * matches.unreplayed_ns <= matches.ns;
    }
    default:
      return false;
  }
}

}  // namespace

void ReplayGains(const ReplayGraph& graph, std::vector<Finding>& findings) {
  if (!graph.is_connected()) return;
  SpansOfPrograms named(graph.programs().size());
  bool has_named = false;
  for (const Finding& finding : findings)
    has_named = AddHostSpans(graph, finding, named) || has_named;
  // After a job for each finding, one replays the trace as it is, and one without the named causes.
  const size_t unchanged = findings.size();
  const size_t without_named = has_named ? unchanged + 1 : unchanged;
  std::vector<std::optional<double>> steps_ns(without_named + 1);
  InParallel(steps_ns.size(), [&](size_t job) {
    Scenario scenario(graph);
    if (job < unchanged ? ComesAfterNamedCauses(findings[job]) : job > unchanged)
      scenario.RemoveHostTime(named);
    if (job >= unchanged || RemoveCause(graph, findings[job], scenario))
      steps_ns[job] = ReplayedTimes(graph, scenario).mean_step_ns();
  });
  for (size_t index = 0; index < findings.size(); ++index) {
    const size_t before = ComesAfterNamedCauses(findings[index]) ? without_named : unchanged;
    if (const std::optional<double> ns = steps_ns[index])
      findings[index].gain_ns = std::max(0.0, steps_ns[before].value_or(0) - *ns);
  }
  CapAtUnnamedIdleTime(graph.analysis(), findings);
}

}  // namespace loopscope::inline analysis
