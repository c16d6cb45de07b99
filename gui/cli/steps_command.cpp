#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "reports/step_report.h"

namespace loopscope::gui {

int StepsCommand(Usage& usage) {
  AnalysisUsage command(usage, std::nullopt);
  Json list = Json::array();
  std::map<std::string, std::vector<TraceStep>> of_phase;
  command.ForEach([&](const Analysis& analysis) {
    for (const TraceStep& step : analysis.marked().steps) {
      if (step.is_steady()) of_phase[step.phase].push_back(step);
      list.push_back({{"name", analysis.trace().Name(step.slice)},
                      {"start_ns", step.span.begin},
                      {"duration_ns", step.span.length()},
                      {"warm_up", step.is_warm_up},
                      {"cut_off", step.is_cut_off},
                      {"incomplete", step.is_incomplete},
                      {"phase", StepPhase::IsOfServing(step.phase) ? Json(step.phase) : Json()},
                      {"rank", analysis.ranks()[step.rank].label}});
      list.back().update(SplitJson(step.split));
    }
    Sheet sheet = StepReport::Steps(analysis);
    if (!command.has_several() && analysis.ranks().size() == 1) {
      for (SheetRow& row : sheet.rows) row.cells[1] = {};
    }
    command.Print(sheet);
    if (!sheet.rows.empty()) command.Print(StepReport::Times(analysis));
  });
  std::vector<PhaseStatistics> phases;
  StepStatistics steady;
  const auto total = [](const StepStatistics& steps) {
    return steps.count * steps.mean.total_ns();
  };
  for (const auto& [name, steps] : of_phase) {
    const StepStatistics statistics = StatisticsOf(steps);
    if (!name.empty()) phases.push_back({name, statistics});
    const std::string& chosen = command.choice().phase;
    if (chosen.empty() ? total(statistics) >= total(steady) : name == chosen) steady = statistics;
  }
  return command.Finish(
      {{"steps", list}, {"steady", StatisticsJson(steady)}, {"phases", PhasesJson(phases)}});
}

}  // namespace loopscope::gui
