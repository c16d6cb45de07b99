#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "reports/step_report.h"

namespace loopscope {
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

Json OverviewJson(const Analysis& analysis, const Overview& overview) {
  constexpr std::array kKinds{
      "host_gaps",         "sync_gaps",  "stream_gaps", "launch_gaps",     "unknown_gaps",
      "communication",     "copies",     "kernel",      "operator",        "allocation",
      "outside_operators", "slow_steps", "straggler",   "outside_gpu_work"};
  Json result{{"producer", analysis.trace().sources[0].producer},
              {"devices", Json::array()},
              {"marker", analysis.has_steps() ? Json(analysis.marked().marker) : Json()},
              {"steady", StatisticsJson(overview.steps)},
              {"findings", Json::array()},
              {"operators", NameCostsJson(overview.operators)},
              {"kernels", NameCostsJson(overview.kernels)},
              {"advice", Json::array()}};
  for (const GpuDevice& device : analysis.devices())
    result["devices"].push_back({{"name", device.name}, {"model", device.model}});
  for (const Finding& finding : overview.findings) {
    const int64_t start =
        finding.span ? finding.span->begin : analysis.trace().slices.start[finding.slice];
    result["findings"].push_back({{"kind", kKinds.at(static_cast<size_t>(finding.kind))},
                                  {"ns", std::llround(finding.ns)},
                                  {"subject", finding.subject},
                                  {"start_ns", start},
                                  {"message", StepReport::Sentence(finding).toStdString()}});
  }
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
    command.Print(StepReport::Split(analysis));
    for (const Finding& finding : overview.findings)
      command.Print(Cli::tr("%1: %2").arg(StepReport::Cost(analysis, overview, finding),
                                          StepReport::Sentence(finding)));
    command.Print(StepReport::Operators(analysis, overview));
    command.Print(StepReport::Kernels(analysis, overview));
    for (const QString& advice : StepReport::Advice(analysis, overview)) command.Print(advice);
  });
  return command.Finish(result);
}

}  // namespace loopscope
