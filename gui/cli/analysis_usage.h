#pragma once

#include "analysis/analysis.h"
#include "cli/usage.h"
#include "reports/sheet.h"
#include "support/json.h"

namespace loopscope::gui {

/// Adds `--from`, `--to` and `--communication`.
void AddScopeOptions(Usage& usage);
StepChoice ScopeFrom(const Usage& usage);

/// The options, the reading and the printing that the subcommands of all analyses share.
class AnalysisUsage {
 public:
  /// Parses the command line, so the subcommand's own options come first. With `top`, it has that
  /// option too, and that default.
  AnalysisUsage(Usage& usage, std::optional<size_t> top, std::string_view operand = "TRACE...");

  const QStringList& files() const { return files_; }
  bool has_several() const;
  const StepChoice& choice() const { return choice_; }
  size_t top() const { return top_; }
  bool wants_json() const { return usage_.Has("json"); }
  bool wants_markdown() const { return usage_.Has("markdown"); }

  /// One file at a time, so that only one is in memory.
  void ForEach(const std::function<void(const Analysis&)>& visit);
  /// All as one timeline.
  void ForAll(const std::function<void(const Analysis&)>& visit);
  void NoteProblems(const std::vector<Problem>& problems);
  /// Why the problems so far make conclusions unsure. It is usually empty.
  QString Doubt() const;

  /// As text or Markdown, and not at all with `--json`.
  void Print(const QString& paragraph);
  void Print(const Sheet& sheet);
  /// Prints `json` with the problems if it was asked for, and otherwise only tells of them.
  int Finish(Json json);

 private:
  void Separate();

  Usage& usage_;
  QStringList files_;
  StepChoice choice_;
  size_t top_ = 0;
  std::vector<Problem> problems_;
  bool has_printed_ = false;
};

Json SplitJson(const TimeSplit& split);
Json PhasesJson(std::span<const PhaseStatistics> phases);
/// A value that is not known is null.
template <class Value>
Json JsonOrNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}
inline Json JsonOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json StatisticsJson(const StepStatistics& steps);

}  // namespace loopscope::gui
