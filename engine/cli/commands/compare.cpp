
#include "report/results/compare.h"
#include "attribution/recording_matches.h"
#include "cli/analysis_command.h"
#include "cli/commands/memory.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/subcommands.h"
#include "report/results/recording_changes.h"
#include "report/results/stacks.h"
#include "session/lazy_analysis.h"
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

void AddChangesOfLoops(const Record& before, const Record& after, const Options& options,
                       report::RowLimit top, report::Report& report) {
  const std::optional<OpenedRecording> was = AsRecording(before);
  const std::optional<OpenedRecording> is = AsRecording(after);
  if (was && is)
    AddRecordingChanges(*was, TimesAskedFor(before, options), *is, TimesAskedFor(after, options),
                        top, report);
}

// Without traces there are no steps, so the gate is on all the processor time.
int CompareSamples(const Record& before, const Record& after, const AnalysisCommand& command,
                   const Options& options) {
  const std::optional<OpenedRecording> was = AsRecording(before);
  const std::optional<OpenedRecording> is = AsRecording(after);
  if (!was || !is)
    throw InputError("a recording without a trace can be compared only with another recording");
  const Change change =
      report::RecordingChange(TimesAskedFor(before, options), TimesAskedFor(after, options));
  if (change.before_ns == 0 || change.after_ns == 0)
    throw InputError("one of the recordings has no samples to compare");
  const double growth = change.after_ns / change.before_ns - 1;
  report::Report report;
  const bool is_comparable = MayHaveSameWork(*was, *is);
  report.Set({{"comparable", is_comparable},
              {"change", is_comparable ? report::Value(growth) : nullptr},
              {"significant", is_comparable ? report::Value(change.ExceedsNoise()) : nullptr}});
  AddChangesOfLoops(before, after, options, command.top(), report);
  command.Finish(std::move(report));
  const std::optional<double> limit = options.Percent("fail-above");
  if (limit && !is_comparable)
    throw InputError("the two recordings may be of different amounts of work");
  if (!limit || 100 * growth <= *limit || !change.ExceedsNoise()) return kExitDone;
  PrintMessage(
      Tr("the processor time grew by %1, which is over the limit").Arg(report::ShareText(growth)));
  return kExitCheckFailed;
}

int CompareStacks(const StackProfile& before, const StackProfile& after,
                  const AnalysisCommand& command, std::optional<double> limit) {
  command.Finish(report::StackChangesReport(before, after, command.top()));
  if (limit && before.quantity != Quantity::kBytes)
    throw InputError("the two recordings may be of different amounts of work");
  if (!limit || after.total() <= before.total() * (1 + *limit / 100)) return kExitDone;
  PrintMessage(Tr("the memory grew by %1, which is over the limit")
                   .Arg(report::Amount(Quantity::kBytes, after.total() - before.total()).text()));
  return kExitCheckFailed;
}

}  // namespace

int CompareCommand(Options& options) {
  options.Add("memory", Tr("Compares the memory that is alive at the peak, and not time."));
  AddMomentOption(options);
  options.Add("fail-above",
              Tr("Exits 1 if the median or the mean step grew by more, unless that is "
                 "within noise, and 2 if the two are not comparable."),
              "PERCENT");
  AnalysisCommand command(options, 10, "BEFORE AFTER");
  if (command.files().size() != 2) throw InputError("compare takes two traces, runs or folders");
  const std::optional<double> limit = options.Percent("fail-above");
  std::vector<std::unique_ptr<session::LazyAnalysis>> sides;
  std::vector<std::shared_ptr<const Record>> records;
  std::vector<StackProfile> stacks;
  for (const std::filesystem::path& file : command.files()) {
    const auto record = records.emplace_back(RecordOfOperands({&file, 1}, records.size()));
    if (auto own = NamingFile(
            file, [&] { return StacksAskedFor(record->trace, command.choice(), options); }))
      stacks.push_back(std::move(*own));
    command.NoteProblems(record->trace.problems);
    sides.push_back(std::make_unique<session::LazyAnalysis>(record, command.choice()));
  }
  if (stacks.size() == 1)
    throw InputError(
        "only one of the two has a timeline. To compare the memory of a trace with a snapshot, "
        "give --memory");
  if (!stacks.empty()) return CompareStacks(stacks[kBefore], stacks[kAfter], command, limit);
  if (std::ranges::any_of(records, [](const auto& record) {
        return Holds<OpenedRecording>(*record) && !record->trace.has_traced_work();
      }))
    return CompareSamples(*records[kBefore], *records[kAfter], command, options);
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
  report::Report report = compared.ToReport(command.top());
  AddChangesOfLoops(*records[kBefore], *records[kAfter], options, command.top(), report);
  command.Finish(std::move(report));
  return limit ? ApplyGate(compared, *limit) : kExitDone;
}

}  // namespace loopscope::cli
