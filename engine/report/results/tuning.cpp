#include "report/results/tuning.h"

#include "analysis/statistics.h"
#include "report/from_english.h"
#include "report/results/diagnosis.h"

namespace loopscope::report {

void AddSteps(const std::vector<std::string>& steps, const std::vector<std::string>& notes,
              Report& report) {
  report.Set({{"steps", Value::Data(steps)}, {"notes", Value::Data(notes)}});
  if (!steps.empty()) report.Say(Tr("Steps:"));
  for (const std::string& step : steps) report.AddLine("  " + step);
  for (const std::string& note : notes) report.Say(Tr("Note: %1.").Arg(FromEnglish(note)));
}

Message TuningHeadline(const Tuning& tuning) {
  if (tuning.steps.empty())
    return Tr("%1 takes %2, and no schedule was faster.")
        .Arg(tuning.function, TimeText(tuning.before_ns));
  const double speedup =
      static_cast<double>(tuning.before_ns) / static_cast<double>(tuning.after_ns);
  return Tr("%1 went from %2 to %3, which is %4 times as fast.")
      .Arg(tuning.function, TimeText(tuning.before_ns), TimeText(tuning.after_ns),
           Fixed(speedup, speedup < 10    ? 2
                          : speedup < 100 ? 1
                                          : 0));
}

Report TuningReport(const Tuning& tuning) {
  Report report;
  Table trials;
  for (const Tuning::Trial& trial : tuning.trials)
    trials.Add({{"elapsed_ns", trial.elapsed_ns},
                {"ns", trial.ns},
                {"best_ns", trial.best_ns},
                {"steps", Value::Data(trial.steps)}});
  report.Set({{"function", tuning.function},
              {"threads", tuning.threads},
              {"before_ns", tuning.before_ns},
              {"after_ns", tuning.after_ns},
              {"candidates", tuning.trials.size()},
              {"ruled_out", tuning.ruled_out},
              {"wrong", tuning.wrong},
              {"relative_error", tuning.relative_error},
              {"disturbed", tuning.disturbed},
              {"stopped", !tuning.is_finished},
              {"trials", std::move(trials)}});
  report.Say(TuningHeadline(tuning));
  report.AddLine(Tr("Threads: %1. Candidates measured: %2. Ruled out without a run: %3.")
                     .Arg(tuning.threads, tuning.trials.size(), tuning.ruled_out));
  if (!tuning.steps.empty())
    report.AddLine(tuning.relative_error == 0
                       ? Tr("Its results are identical to the original's.")
                       : Tr("Its results differ from the original's by a relative error of %1.")
                             .Arg(fmt::format("{:.2g}", tuning.relative_error)));
  if (tuning.wrong > 0)
    report.AddLine(
        Tr("Candidates dropped because their results differed too much: %1.").Arg(tuning.wrong));
  if (!tuning.is_finished) report.AddLine(Tr("The search was stopped early."));
  if (tuning.disturbed) report.AddLine(Tr("The machine was busy, so these times may be too long."));
  AddSteps(tuning.steps, tuning.notes, report);
  return report;
}

Report SweepReport(const std::vector<SweptRun>& runs) {
  int64_t best = INT64_MAX;
  for (const SweptRun& one : runs) {
    if (one.run && !one.run->has_wrong_results())
      best = std::min(best, SpreadOf(one.run->unprofiled_wall_ns).median);
  }
  Table table{.key = "sweep"};
  for (const auto& [defines, run, failure] : runs) {
    Fields fields;
    for (const auto& [name, value] : defines)
      fields.emplace_back(("defines." + name).c_str(), name,
                          Value::Data(Json::parse(value)).ShownAs(Value::Figure(value)));
    if (!run) {
      table.Add(fields + Fields{{"median_ns", nullptr},
                                {"error", failure},
                                {Tr("Notes"), FromEnglish(failure)}});
      continue;
    }
    const Spread<int64_t> spread = SpreadOf(run->unprofiled_wall_ns);
    Messages notes;
    if (run->has_wrong_results()) notes.push_back(Tr("wrong results"));
    if (run->disturbed) notes.push_back(Tr("the machine was busy"));
    std::vector<std::string> kinds;
    for (const Advice& advice : run->advice) {
      kinds.push_back(ToString(advice.kind));
      notes.push_back(AdviceName(advice.kind));
    }
    const double ratio = static_cast<double>(spread.median) / static_cast<double>(best);
    table.Add(fields + Fields{{"median_ns", Tr("Median"), Value::Time(spread.median)},
                              {"min_ns", Tr("Min"), Value::Time(spread.min)},
                              {"max_ns", Tr("Max"), Value::Time(spread.max)},
                              {"repeats", Tr("Repeats"), run->unprofiled_wall_ns.size()},
                              {Tr("Of the best"), Value::Figure(Fixed(ratio, 2) + "×", ratio)},
                              {"disturbed", run->disturbed},
                              {"wrong_results", run->has_wrong_results()},
                              {"advice", Value::Data(kinds)},
                              {Tr("Notes"), Join(WithoutRepeats(notes))}});
  }
  Report report;
  report.Add(std::move(table));
  return report;
}

}  // namespace loopscope::report
