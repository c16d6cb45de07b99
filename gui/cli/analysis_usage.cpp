#include "cli/analysis_usage.h"

#include <QFileInfo>

#include "cli/commands.h"
#include "cli/run_report.h"
#include "cli/table.h"
#include "formats/trace_files.h"
#include "reports/finding_text.h"
#include "support/markdown.h"

namespace loopscope::gui {

void AddScopeOptions(Usage& usage) {
  usage.AddOption("from",
                  Cli::tr("Analyses what happens after this time from the start, such as 1.5ms."),
                  "TIME");
  usage.AddOption("to", Cli::tr("Analyses what happens before this time from the start."), "TIME");
  usage.AddOption(
      "communication",
      Cli::tr("Counts the kernels whose names match as communication. May be repeated."), "REGEX");
}

StepChoice ScopeFrom(const Usage& usage) {
  return {.from = usage.Duration("from"),
          .to = usage.Duration("to"),
          .communication = usage.Texts("communication")};
}

AnalysisUsage::AnalysisUsage(Usage& usage, std::optional<size_t> top, std::string_view operand)
    : usage_(usage) {
  constexpr int kMax = std::numeric_limits<int>::max();
  usage.AddOption("step", Cli::tr("The name, or its beginning, of the slices that mark steps."),
                  "NAME");
  usage.AddOption("warm-up",
                  Cli::tr("Leaves out the first N steps. Default: those that stand out."), "N");
  usage.AddOption(
      "phase",
      Cli::tr("Averages the steps of one phase, such as prefill or decode. Default: the "
              "one with most time."),
      "NAME");
  AddScopeOptions(usage);
  if (top) usage.AddOption("top", Cli::tr("The length of a list. Default: %1.").arg(*top), "N");
  usage.AddOption("markdown", Cli::tr("Prints Markdown."));
  usage.AddJsonOption();
  files_ = usage.Parse(operand, Cli::tr("Traces, saved runs, or folders of them."));
  if (wants_json() && wants_markdown()) throw InputError("choose one of --json and --markdown");
  choice_ = ScopeFrom(usage);
  choice_.marker = usage.Text("step").toStdString();
  choice_.phase = usage.Text("phase").toStdString();
  if (const std::optional<int64_t> count = usage.Integer("warm-up", 0, kMax))
    choice_.warm_up = static_cast<int>(*count);
  if (top) top_ = usage.Integer("top", 0, kMax).value_or(*top);
}

bool AnalysisUsage::has_several() const {
  return files_.size() > 1 || QFileInfo(files_[0]).isDir();
}

void AnalysisUsage::ForEach(const std::function<void(const Analysis&)>& visit) {
  NoteProblems(ForEachTrace(ToPaths(files_), Detail::kAll, {}, [&](const Trace& trace) {
    WarnOfDisturbedRuns(trace);
    NoteProblems(trace.problems);
    NamingFile(trace.sources[0].path, [&] { visit(Analysis(trace, choice_)); });
  }));
}

void AnalysisUsage::ForAll(const std::function<void(const Analysis&)>& visit) {
  const Trace trace = ReadTraceFiles(ToPaths(files_));
  WarnOfDisturbedRuns(trace);
  NoteProblems(trace.problems);
  visit(Analysis(trace, choice_));
}

void AnalysisUsage::NoteProblems(const std::vector<Problem>& problems) {
  for (const Problem& problem : problems) MergeProblem(problems_, problem);
}

QString AnalysisUsage::Doubt() const { return FindingText::Doubt(problems_); }

void AnalysisUsage::Separate() {
  if (std::exchange(has_printed_, true)) gui::Print({});
}

void AnalysisUsage::Print(const QString& paragraph) {
  if (wants_json() || paragraph.isEmpty()) return;
  Separate();
  if (wants_markdown()) return gui::Print(ToQt(MarkdownText(paragraph.toStdString())));
  PrintTable("l", {{paragraph}});
}

void AnalysisUsage::Print(const Sheet& sheet) {
  if (wants_json()) return;
  if (sheet.rows.empty()) return Print(sheet.when_empty);
  Separate();
  if (wants_markdown()) return fmt::print("{}", sheet.Markdown().toStdString());
  const Sheet printed = sheet.ForPrint();
  QList<QStringList> table{printed.header};
  for (const SheetRow& row : printed.rows) {
    table.emplace_back();
    for (const SheetCell& cell : row.cells)
      table.back() << QString(cell.text).replace(QChar::Nbsp, u' ');
  }
  PrintTable(printed.Alignment(), table);
}

int AnalysisUsage::Finish(Json json) {
  if (wants_json()) {
    json["problems"] = ProblemsJson(problems_);
    PrintJson(json);
  } else {
    for (const Problem& problem : problems_) PrintMessage(ProblemText(problem));
  }
  return kExitDone;
}

Json SplitJson(const TimeSplit& split) {
  return {{"compute_ns", split.compute_ns},
          {"copy_ns", split.copy_ns},
          {"communication_ns", split.communication_ns},
          {"idle_ns", split.idle_ns},
          {"hidden_communication_ns", split.hidden_communication_ns}};
}

Json PhasesJson(std::span<const PhaseStatistics> phases) {
  Json list = Json::array();
  for (const auto& [name, steps] : phases) {
    list.push_back({{"name", name},
                    {"steps", steps.count},
                    {"median_ns", steps.median_ns},
                    {"p95_ns", steps.p95_ns},
                    {"mean_ns", steps.mean.total_ns()}});
  }
  return list;
}

Json StatisticsJson(const StepStatistics& steps) {
  return {{"count", steps.count},          {"median_ns", steps.median_ns},
          {"p95_ns", steps.p95_ns},        {"min_ns", steps.min_ns},
          {"max_ns", steps.max_ns},        {"mean_ns", steps.mean.total_ns()},
          {"split", SplitJson(steps.mean)}};
}

}  // namespace loopscope::gui
