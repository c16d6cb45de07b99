#include "cli/analysis_command.h"
#include "cli/inputs.h"
#include "cli/subcommands.h"
#include "report/page/page.h"
#include "session/lazy_analysis.h"
#include "support/file.h"

namespace loopscope::cli {

int ReportCommand(Options& options) {
  options.Add("o", Tr("The HTML file to write."), "OUT.html");
  options.Add("baseline", Tr("Compares with this earlier trace, run or folder."), "BEFORE");
  options.Add("anonymise", Tr("Leaves out host names, user paths and environment variables."));
  AnalysisCommand command(options);
  if (!options.Has("o")) throw InputError("report needs -o OUT.html");
  report::CheckPageName(options.Text("o"));
  const session::LazyAnalysis shown(command.ReadAll(), command.choice());
  std::optional<session::LazyAnalysis> baseline;
  std::optional<AnalysedRecord> before;
  if (options.Has("baseline")) {
    const std::filesystem::path path = options.Text("baseline");
    baseline.emplace(RecordOfOperands({&path, 1}, 1), command.choice());
    before.emplace(NamingFile(path, [&] { return baseline->WithRecord(); }));
    command.NoteProblems(before->record.trace.problems);
  }
  const std::string page = report::ReportPage(
      shown.WithRecord(), {before ? &*before : nullptr, options.Has("anonymise")});
  WriteFile(options.Text("o"), page);
  report::Report result;
  result.Set({{"file", options.Text("o")}, {"bytes", page.size()}});
  return command.Finish(std::move(result));
}

}  // namespace loopscope::cli
