
#include "cli/analysis_command.h"
#include "cli/output.h"
#include "cli/subcommands.h"
#include "report/results/problems.h"
#include "report/results/run.h"
#include "session/open.h"
#include "trace/given_range.h"

namespace loopscope::cli {
namespace {

Attribution TimesAskedFor(const Record& record, const Options& options) {
  Attribution whole(record);
  if (!options.Has("from") && !options.Has("to")) return whole;
  const Region range = GivenRange(record.trace, options.Duration("from"), options.Duration("to"));
  if (!Attribution::CanNarrow(record))
    throw InputError(
        "the run was saved without the times of its samples, so it has loop times "
        "only as a whole; run it again");
  return {record, whole, range};
}

}  // namespace

int LoopsCommand(Options& options) {
  AddRangeOptions(options);
  AddFormatOptions(options);
  const std::string path = options.Parse("RUN.json", Tr("A saved run."))[0];
  const Record record = session::ReadRecord(path);
  if (!record.run) {
    for (const Problem& problem : record.trace.problems) PrintMessage(report::ProblemText(problem));
    throw InputError("this is not a saved run, so it has no loops").InFile(path);
  }
  Print(report::LoopsReport(record, *record.run, TimesAskedFor(record, options)), options);
  return kExitDone;
}

}  // namespace loopscope::cli
