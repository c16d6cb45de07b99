#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "reports/step_report.h"

namespace loopscope {

int StepsCommand(Usage& usage) {
  AnalysisUsage command(usage, std::nullopt);
  Json list = Json::array();
  std::vector<TraceStep> all;
  command.ForEach([&](const Analysis& analysis) {
    for (const TraceStep& step : analysis.marked().steps) {
      all.push_back(step);
      list.push_back({{"name", analysis.trace().Name(step.slice)},
                      {"start_ns", step.span.begin},
                      {"duration_ns", step.span.length()},
                      {"warm_up", step.is_warm_up},
                      {"cut_off", step.is_cut_off},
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
  return command.Finish({{"steps", list}, {"steady", StatisticsJson(StatisticsOf(all))}});
}

}  // namespace loopscope
