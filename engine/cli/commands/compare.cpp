
#include "report/results/compare.h"
#include "cli/analysis_command.h"
#include "cli/output.h"
#include "cli/subcommands.h"
#include "session/lazy_analysis.h"
#include "session/open.h"
#include "support/parallel.h"

namespace loopscope::cli {
namespace {

// Returns the exit status for a limit on the growth of a step, and says why if it is not met.
int ApplyGate(const report::CompareReport& compared, double percent) {
  const GateResult result = compared.Gate(percent);
  if (const Message message = compared.GateMessage(percent); !message.empty())
    PrintMessage(message);
  if (result == GateResult::kPassed) return kExitDone;
  return result == GateResult::kNotComparable ? kExitBadInput : kExitCheckFailed;
}

}  // namespace

int CompareCommand(Options& options) {
  options.Add("fail-above",
              Tr("Exits 1 if the median or the mean step grew by more, unless that is "
                 "within noise, and 2 if the two are not comparable."),
              "PERCENT");
  AnalysisCommand command(options, 10, "BEFORE AFTER");
  if (command.files().size() != 2) throw InputError("compare takes two traces, runs or folders");
  const std::optional<double> limit = options.Percent("fail-above");
  std::vector<std::unique_ptr<session::LazyAnalysis>> sides;
  for (const std::filesystem::path& file : command.files()) {
    const auto record = std::make_shared<Record>(session::ReadRecord(file));
    command.NoteProblems(record->trace.problems);
    sides.push_back(std::make_unique<session::LazyAnalysis>(record, command.choice()));
  }
  InParallel(sides.size(), [&](size_t side) {
    NamingFile(command.files()[side], [&] {
      const Analysis& analysis = sides[side]->Get();
      if (analysis.steps().empty() && analysis.trace().tables.empty())
        throw InputError("it has no slices to compare");
    });
  });
  const report::CompareReport compared(sides[kBefore]->WithRecord(), sides[kAfter]->WithRecord());
  const Comparison& comparison = compared.comparison();
  if (limit && comparison.has_steps[kBefore] != comparison.has_steps[kAfter])
    return ApplyGate(compared, *limit);
  command.Finish(compared.ToReport(command.top()));
  return limit ? ApplyGate(compared, *limit) : kExitDone;
}

}  // namespace loopscope::cli
