#include <ranges>

#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "cli/table.h"
#include "document/lazy_analysis.h"
#include "formats/trace_files.h"
#include "record/record_file.h"
#include "reports/compare_report.h"
#include "support/parallel.h"

namespace loopscope::gui {
namespace {

Json VerdictJson(std::optional<bool> is_significant) {
  return is_significant ? Json(*is_significant) : Json();
}

const char* VerdictKey(ChangeVerdict verdict) {
  switch (verdict) {
    case ChangeVerdict::kUntested:
      break;
    case ChangeVerdict::kNoise:
      return "noise";
    case ChangeVerdict::kSmall:
      return "small";
    case ChangeVerdict::kDrift:
      return "drift";
    case ChangeVerdict::kSlowSteps:
      return "slow_steps";
    case ChangeVerdict::kShift:
      return "shift";
    case ChangeVerdict::kStall:
      return "stall";
  }
  return "untested";
}

Json StallsJson(const std::optional<StallChange>& stalls) {
  if (!stalls) return {};
  return {{"side", stalls->is_after ? "after" : "before"},
          {"count", stalls->count},
          {"period", stalls->period > 0 ? Json(stalls->period) : Json()},
          {"each_ns", std::llround(stalls->each_ns)}};
}

Json ComparedRowJson(const ComparedRow& row) {
  const auto& [before, after] = row.sides;
  Json json{{"name", row.name()},
            {"before_ns", std::llround(before.ns)},
            {"after_ns", std::llround(after.ns)},
            {"significant", VerdictJson(row.is_significant())},
            {"verdict", VerdictKey(row.verdict)},
            {"status", before.calls == 0 ? "added" : (after.calls == 0 ? "removed" : "matched")},
            {"shape", row.shape},
            {"on_gpu", row.is_on_gpu},
            {"before_calls", before.calls},
            {"after_calls", after.calls}};
  if (!before.kernels.empty() || !after.kernels.empty())
    json.update({{"before_kernels", before.kernels}, {"after_kernels", after.kernels}});
  if (after.frame != kNoFrame) json["frame"] = after.frame;
  for (const ComparedRow& loop : row.loops) json["loops"].push_back(ComparedRowJson(loop));
  return json;
}

Json ComparisonJson(const CompareReport& report, size_t most_rows) {
  const Comparison& comparison = report.comparison();
  const auto change = [&](double value) { return report.is_disturbed() ? Json() : Json(value); };
  Json result{{"differences", Json::object()},
              {"before", StatisticsJson(comparison.steps[kBefore])},
              {"after", StatisticsJson(comparison.steps[kAfter])},
              {"change", change(comparison.change())},
              {"mean_change", change(comparison.mean_change())},
              {"between_steps",
               {{"before_ns", std::llround(comparison.between_ns[kBefore])},
                {"after_ns", std::llround(comparison.between_ns[kAfter])}}},
              {"comparable", report.is_comparable()},
              {"disturbed", report.is_disturbed()},
              {"significant", VerdictJson(comparison.is_significant())},
              {"verdict", VerdictKey(comparison.verdict)},
              {"stalls", StallsJson(comparison.stalls)},
              {"message", report.Verdict().toStdString()},
              {"phase", comparison.phase.empty() ? Json() : Json(comparison.phase)},
              {"phases", Json::array()},
              {"rows", Json::array()}};
  for (const Comparison& phase : report.phases()) {
    if (phase.phase.empty()) continue;
    result["phases"].push_back({{"name", phase.phase},
                                {"before", StatisticsJson(phase.steps[kBefore])},
                                {"after", StatisticsJson(phase.steps[kAfter])},
                                {"change", phase.change()},
                                {"mean_change", phase.mean_change()},
                                {"comparable", phase.is_comparable()},
                                {"significant", VerdictJson(phase.is_significant())},
                                {"verdict", VerdictKey(phase.verdict)}});
  }
  for (const RunFacts::Fact& fact : report.differences())
    result["differences"][fact.name.toStdString()] = fact.value.toStdString();
  std::array rest{comparison.steps[kBefore].mean.total_ns(),
                  comparison.steps[kAfter].mean.total_ns()};
  for (const ComparedRow& row : comparison.rows | std::views::take(most_rows)) {
    result["rows"].push_back(ComparedRowJson(row));
    for (const Side side : kSides) rest[side] -= std::llround(row.sides[side].ns);
  }
  result["remainder"] = {{"before_ns", rest[kBefore]}, {"after_ns", rest[kAfter]}};
  return result;
}

// Returns the exit status for a limit on the growth of a step, and says why if it is not met.
int ApplyGate(const CompareReport& report, double percent) {
  const GateResult result = report.Gate(percent);
  if (const QString message = report.GateMessage(percent); !message.isEmpty())
    PrintMessage(message);
  if (result == GateResult::kPassed) return kExitDone;
  return result == GateResult::kNotComparable ? kExitBadInput : kExitCheckFailed;
}

}  // namespace

int CompareCommand(Usage& usage) {
  usage.AddOption("fail-above",
                  Cli::tr("Exits 1 if the median or the mean step grew by more, unless that is "
                          "within noise, and 2 if the two are not comparable."),
                  "PERCENT");
  AnalysisUsage command(usage, 10, "BEFORE AFTER");
  if (command.files().size() != 2) throw InputError("compare takes two traces, runs or folders");
  const std::optional<double> limit = usage.Percent("fail-above");
  std::vector<std::unique_ptr<LazyAnalysis>> sides;
  for (const QString& file : command.files()) {
    const auto record = NamingFile(file.toStdString(), [&] {
      return std::make_shared<Record>(RecordOf(ReadTraceFiles(ToPaths({file}))));
    });
    command.NoteProblems(record->trace.problems);
    sides.push_back(std::make_unique<LazyAnalysis>(record, command.choice()));
  }
  InParallel(sides.size(), [&](size_t side) {
    NamingFile(command.files()[static_cast<qsizetype>(side)].toStdString(), [&] {
      const Analysis& analysis = sides[side]->Get();
      if (analysis.steps().empty() && analysis.trace().tables.empty())
        throw InputError("it has no slices to compare");
    });
  });
  const CompareReport report(sides[kBefore]->WithRecord(), sides[kAfter]->WithRecord());
  const Comparison& comparison = report.comparison();
  if (limit && comparison.has_steps[kBefore] != comparison.has_steps[kAfter])
    return ApplyGate(report, *limit);
  // That a run is disturbed must be the first thing that is read.
  if (report.is_disturbed()) command.Print(report.Verdict());
  command.Print(report.Differences());
  if (!report.is_disturbed()) command.Print(report.Verdict());
  command.Print(report.Phases());
  command.Print(report.Split());
  command.Print(report.Rows(command.top()));
  command.Finish(
      command.wants_json()
          ? ComparisonJson(report, usage.Has("top") ? command.top() : comparison.rows.size())
          : Json());
  return limit ? ApplyGate(report, *limit) : kExitDone;
}

}  // namespace loopscope::gui
