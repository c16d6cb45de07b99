#include "analysis/kinds.h"
#include "cli/analysis_command.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/subcommands.h"
#include "report/results/problems.h"
#include "report/results/recording_loops.h"
#include "report/results/run.h"
#include "session/open.h"
#include "trace/given_range.h"

namespace loopscope::cli {
namespace {

// The calls of the operators whose names match.
SampleChoice SamplesAskedFor(const Trace& trace, const Options& options) {
  SampleChoice choice;
  if (options.Has("from") || options.Has("to"))
    choice.range = GivenRange(trace, options.Duration("from"), options.Duration("to"));
  if (!options.Has("operator")) return choice;
  const std::vector<bool> matches = MatchingStrings(trace, {options.Text("operator")});
  for (const SliceId slice : trace.ids()) {
    if (matches[trace.slices.name[slice]] && trace.Counts(slice)) choice.calls.push_back(slice);
  }
  if (choice.calls.empty())
    throw InputError("no operator of the recording matches '{}'", options.Text("operator"));
  return choice;
}

}  // namespace

int LoopsCommand(Options& options) {
  AddRangeOptions(options);
  options.Add("operator", Tr("Counts only a recording's samples under the operators that match."),
              "REGEX");
  options.Add("o", Tr("Saves a perf.data as a recording, which opens without its binaries."),
              "RUN.json");
  AddSourceOption(options);
  AddFormatOptions(options);
  const std::string path = options.Parse("FILE", Tr("A saved run, a recording or a perf.data."))[0];
  const std::shared_ptr<const Record> read =
      RecordOfOperands(std::array{std::filesystem::path(path)});
  const Record& record = *read;
  if (const std::optional<OpenedRecording> opened = AsRecording(record)) {
    const SampleChoice choice = SamplesAskedFor(record.trace, options);
    const Attribution whole(record);
    if (options.Has("o")) {
      session::CheckSavePath(options.Text("o"), path, {});
      SaveRecording(record, options);
    }
    Print(report::RecordingLoopsReport(
              *opened, choice.is_all() ? whole : Attribution(*opened, whole, choice)),
          record.trace.problems, options);
    return kExitDone;
  }
  if (!record.run) {
    for (const Problem& problem : record.trace.problems) PrintMessage(report::ProblemText(problem));
    throw InputError("this is not a saved run or a recording, so it has no loops").InFile(path);
  }
  if (options.Has("operator") || options.Has("o"))
    throw InputError("--operator and -o are for recordings, and this is a saved run").InFile(path);
  Print(report::LoopsReport(record, *record.run, TimesAskedFor(record, options)), options);
  return kExitDone;
}

}  // namespace loopscope::cli
