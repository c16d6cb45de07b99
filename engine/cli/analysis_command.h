#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "analysis/analysis.h"
#include "attribution/attribution.h"
#include "cli/options.h"
#include "report/report.h"

namespace loopscope::cli {

/// Adds `--from` and `--to`.
void AddRangeOptions(Options& options);
/// Adds those, and `--communication`.
void AddScopeOptions(Options& options);
StepChoice ScopeFrom(const Options& options);
/// The times of a run or a recording, between `--from` and `--to`.
Attribution TimesAskedFor(const Record& record, const Options& options);

/// The options, the reading and the printing that the subcommands of all analyses share.
class AnalysisCommand {
 public:
  /// Parses the command line, so the subcommand must add its own options first. With `default_top`
  /// it has the option `--top` too.
  explicit AnalysisCommand(Options& options, std::optional<size_t> default_top = {},
                           const std::string& operand = "TRACE...");

  const std::vector<std::filesystem::path>& files() const { return files_; }
  bool has_several() const { return has_several_; }
  const StepChoice& choice() const { return choice_; }
  /// The default applies only to people.
  report::RowLimit top() const { return top_; }

  /// One file at a time, so that only one is in memory.
  void ForEachFile(const std::function<void(const Trace&)>& visit);
  /// The same, but a file without a timeline is passed over if another has one.
  void ForEach(const std::function<void(const Analysis&)>& visit);
  /// Reads all files as one timeline. One file alone may be a recording or a perf.data.
  std::shared_ptr<const Record> ReadAll();
  /// Reads all files as one timeline, and finishes with its report.
  int ReportOnAll(const std::function<report::Report(const Analysis&)>& make_report);

  void NoteProblems(const std::vector<Problem>& problems);
  /// Why the problems so far make conclusions unsure. It is usually empty.
  Message Doubt() const;
  /// Prints the report and the problems, and returns the exit status.
  int Finish(report::Report report) const;

 private:
  const Options& options_;
  std::vector<std::filesystem::path> files_;
  bool has_several_ = false;
  StepChoice choice_;
  report::RowLimit top_;
  std::vector<Problem> problems_;
};

}  // namespace loopscope::cli
