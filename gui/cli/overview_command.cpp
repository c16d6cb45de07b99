#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "reports/finding_text.h"
#include "reports/step_report.h"

namespace loopscope::gui {
namespace {

Json NameCostsJson(const std::vector<NameCost>& rows) {
  Json list = Json::array();
  for (const NameCost& row : rows)
    list.push_back({{"name", row.name},
                    {"calls", row.calls},
                    {"self_ns", std::llround(row.self_ns)},
                    {"gpu_ns", std::llround(row.gpu_ns)}});
  return list;
}

// What the host was doing, for a finding about it or about steps or a rank that it slows down.
Json CauseJson(const Finding& finding) {
  constexpr std::array kActivities{"data_loading",  "compiling",  "garbage_collection",
                                   "checkpointing", "allocating", "profiling",
                                   "python",        "unrecorded", "dispatch"};
  if (finding.is_launch_bound) return "launch_bound";
  if (finding.activity) return kActivities.at(static_cast<size_t>(*finding.activity));
  if (!finding.excess) return {};
  const Habit& habit = finding.excess->habit;
  return habit.kind == Habit::Kind::kHost ? kActivities.at(static_cast<size_t>(habit.activity))
                                          : "work";
}

Json FindingJson(const Trace& trace, const FindingText& text, const Finding& finding) {
  constexpr std::array kKinds{
      "host_gaps",     "sync_gaps",        "stream_gaps",   "launch_gaps",       "unknown_gaps",
      "queued_gaps",   "graph_gaps",       "capture",       "communication",     "copies",
      "kernel",        "operator",         "allocation",    "outside_operators", "slow_steps",
      "straggler",     "outside_gpu_work", "out_of_memory", "memory_growth",     "between_steps",
      "uneven_devices"};
  const QString caveat =
      (FindingText::Doubt(trace.problems) + u' ' + text.Caveat(finding)).trimmed();
  return {{"kind", kKinds.at(static_cast<size_t>(finding.kind))},
          {"cause", CauseJson(finding)},
          {"ns", std::llround(finding.ns)},
          {"gain_ns", finding.gain_ns ? Json(std::llround(*finding.gain_ns)) : Json()},
          {"bytes", finding.is_about_memory() ? Json(finding.bytes) : Json()},
          {"subject", finding.subject},
          {"rank", JsonOrNull(finding.rank)},
          {"start_ns", finding.span ? finding.span->begin : trace.slices.start[finding.slice]},
          {"message", text.Sentence(finding).toStdString()},
          {"remedy", text.Remedy(finding).toStdString()},
          {"caveat", JsonOrNull(caveat.toStdString())}};
}

Json IdleByPhaseJson(const std::vector<PhaseIdle>& phases) {
  constexpr std::array kPhases{"forward", "backward", "optimizer", "data_loading"};
  Json result = Json::object();
  for (const PhaseIdle& idle : phases) {
    const size_t phase = static_cast<size_t>(idle.phase) - static_cast<size_t>(Purpose::kForward);
    result[fmt::format("{}_ns", kPhases.at(phase))] = std::llround(idle.ns);
  }
  return result;
}

Json OverviewJson(const Analysis& analysis, const Overview& overview) {
  Json result{{"producer", analysis.trace().sources[0].producer},
              {"devices", Json::array()},
              {"marker", analysis.has_steps() ? Json(analysis.marked().marker) : Json()},
              {"phase", JsonOrNull(analysis.phase())},
              {"phases", PhasesJson(analysis.phases())},
              {"steady", StatisticsJson(overview.steps)},
              {"idle_by_phase", IdleByPhaseJson(overview.idle_by_phase)},
              {"findings", Json::array()},
              {"operators", NameCostsJson(overview.operators)},
              {"kernels", NameCostsJson(overview.kernels)},
              {"advice", Json::array()}};
  for (const GpuDevice& device : analysis.devices())
    result["devices"].push_back(
        {{"name", device.name}, {"model", device.model}, {"type", device.type}});
  const FindingText text(analysis, overview);
  for (const Finding& finding : overview.findings)
    result["findings"].push_back(FindingJson(analysis.trace(), text, finding));
  for (const QString& advice : StepReport::Advice(analysis, overview))
    result["advice"].push_back(advice.toStdString());
  return result;
}

}  // namespace

int OverviewCommand(Usage& usage) {
  AnalysisUsage command(usage, 10);
  Json result;
  command.ForAll([&](const Analysis& analysis) {
    const Overview overview = MakeOverview(analysis, command.top());
    result = OverviewJson(analysis, overview);
    command.Print(StepReport::Headline(analysis));
    if (analysis.steps().empty())
      return command.Print(Cli::tr("It has no timeline. See loopscope summary."));
    command.Print(StepReport::Times(analysis));
    command.Print(command.Doubt());
    command.Print(StepReport::Phases(analysis));
    command.Print(StepReport::Split(analysis));
    command.Print(StepReport::HiddenCommunication(analysis));
    const FindingText text(analysis, overview);
    for (const Finding& finding : overview.findings)
      command.Print(Cli::tr("%1: %2").arg(text.Cost(finding), text.Paragraph(finding)));
    command.Print(StepReport::Operators(analysis, overview));
    command.Print(StepReport::Kernels(analysis, overview));
    for (const QString& advice : StepReport::Advice(analysis, overview)) command.Print(advice);
  });
  return command.Finish(result);
}

}  // namespace loopscope::gui
