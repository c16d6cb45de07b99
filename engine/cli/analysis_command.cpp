#include "cli/analysis_command.h"

#include <limits>

#include "cli/embedding.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "formats/trace_files.h"
#include "report/results/problems.h"
#include "report/results/run_facts.h"
#include "trace/given_range.h"

namespace loopscope::cli {

void AddRangeOptions(Options& options) {
  options.Add("from", Tr("Analyses what happens after this time from the start, such as 1.5ms."),
              "TIME");
  options.Add("to", Tr("Analyses what happens before this time from the start."), "TIME");
}

void AddScopeOptions(Options& options) {
  AddRangeOptions(options);
  options.Add("communication",
              Tr("Counts the kernels whose names match as communication. May be repeated."),
              "REGEX");
}

StepChoice ScopeFrom(const Options& options) {
  return {.from = options.Duration("from"),
          .to = options.Duration("to"),
          .communication = options.Texts("communication")};
}

Attribution TimesAskedFor(const Record& record, const Options& options) {
  Attribution whole(record);
  if (!options.Has("from") && !options.Has("to")) return whole;
  const Region range = GivenRange(record.trace, options.Duration("from"), options.Duration("to"));
  if (record.run && record.run->is_on_runtime())
    throw InputError(
        "ONNX Runtime is sampled in runs of its own, so its loops have times only as a whole");
  if (!Attribution::CanNarrow(record))
    throw InputError(
        "the run was saved without the times of its samples, so it has loop times "
        "only as a whole; run it again");
  return {record, whole, range};
}

AnalysisCommand::AnalysisCommand(Options& options, std::optional<size_t> default_top,
                                 const std::string& operand)
    : options_(options) {
  constexpr int kLargest = std::numeric_limits<int>::max();
  options.Add("step", Tr("The name, or its beginning, of the slices that mark steps."), "NAME");
  options.Add("warm-up", Tr("Leaves out the first N steps. Default: those that stand out."), "N");
  options.Add("phase",
              Tr("Averages the steps of one phase, such as prefill or decode. Default: the "
                 "one with most time."),
              "NAME");
  AddScopeOptions(options);
  if (default_top)
    options.Add("top", Tr("The length of a list. Default: %1.").Arg(*default_top), "N");
  AddFormatOptions(options);
  for (const std::string& file :
       options.Parse(operand, Tr("Traces, saved runs, or folders of them.")))
    files_.emplace_back(file);
  has_several_ = Embedding::Current() != nullptr
                     ? RecordOfOperands(files_)->trace.sources.size() > 1
                     : files_.size() > 1 || HoldsSeveralFiles(files_[0]);
  WantsJson(options);  // A wrong choice is refused before a long read.
  choice_ = ScopeFrom(options);
  choice_.marker = options.Text("step");
  choice_.phase = options.Text("phase");
  if (const std::optional<int64_t> count = options.Integer("warm-up", 0, kLargest))
    choice_.warm_up = static_cast<int>(*count);
  if (!default_top) return;
  const std::optional<int64_t> top = options.Integer("top", 0, kLargest);
  top_ = top ? report::RowLimit{static_cast<size_t>(*top), static_cast<size_t>(*top)}
             : report::RowLimit{*default_top};
}

void AnalysisCommand::ForEachFile(const std::function<void(const Trace&)>& visit) {
  NoteProblems(ForEachOperand(files_, Detail::kAll, [&](const Trace& trace) {
    NoteProblems(trace.problems);
    NamingFile(trace.sources[0].path, [&] { visit(trace); });
  }));
}

void AnalysisCommand::ForEach(const std::function<void(const Analysis&)>& visit) {
  std::optional<Trace> without_timeline;
  bool has_timeline = false;
  ForEachFile([&](const Trace& trace) {
    if (trace.tracks.empty() && !trace.tables.empty()) {
      without_timeline = trace;
      return;
    }
    has_timeline = true;
    visit(Analysis(trace, choice_));
  });
  if (without_timeline && !has_timeline)
    NamingFile(without_timeline->sources[0].path,
               [&] { visit(Analysis(*without_timeline, choice_)); });
}

std::shared_ptr<const Record> AnalysisCommand::ReadAll() {
  std::shared_ptr<const Record> record = RecordOfOperands(files_);
  WarnOfDisturbedRuns(record->trace);
  if (record->is_disturbed())
    PrintMessage(report::Join({files_[0].string(), report::DisturbanceWarning(*record)}, ": "));
  NoteProblems(record->trace.problems);
  return record;
}

int AnalysisCommand::ReportOnAll(
    const std::function<report::Report(const Analysis&)>& make_report) {
  const std::shared_ptr<const Trace> trace = TraceOfOperands(files_);
  NoteProblems(trace->problems);
  return Finish(make_report(Analysis(*trace, choice_)));
}

void AnalysisCommand::NoteProblems(const std::vector<Problem>& problems) {
  for (const Problem& problem : problems) MergeProblem(problems_, problem);
}

Message AnalysisCommand::Doubt() const { return report::Doubt(problems_); }

int AnalysisCommand::Finish(report::Report report) const {
  Print(std::move(report), problems_, options_);
  return kExitDone;
}

}  // namespace loopscope::cli
