// The table of subcommands, and those that only turn an analysis into its report.

#include "cli/subcommands.h"

#include <limits>

#include "analysis/stack_profiles.h"
#include "cli/analysis_command.h"
#include "cli/commands/memory.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "report/results/flame.h"
#include "report/results/gpu.h"
#include "report/results/kernel_metrics.h"
#include "report/results/modules.h"
#include "report/results/overview.h"
#include "report/results/ranks.h"
#include "report/results/recording_loops.h"
#include "report/results/recording_operators.h"
#include "report/results/stacks.h"
#include "report/results/steps.h"
#include "report/results/summary.h"
#include "trace/given_range.h"

namespace loopscope::cli {
namespace {

GroupBy GroupByFrom(const Options& options) {
  const std::string word = options.Has("by") ? options.Text("by") : "name";
  if (word == "name") return GroupBy::kName;
  if (word == "category") return GroupBy::kCategory;
  if (word == "shape") return GroupBy::kShape;
  if (word == "operator") return GroupBy::kOperator;
  throw InputError("--by takes name, category, shape or operator, not '{}'", word);
}

// Of files that have stacks or memory in place of a timeline.
report::Report StacksSummary(const Trace& trace, const Options& options, report::RowLimit limit) {
  if (trace.is_of_stacks()) return report::FunctionsReport(StacksOf(trace), limit);
  report::Report memory;
  AddSnapshots(trace, options, limit, trace.sources.size() > 1, memory);
  return memory;
}

int SummaryCommand(Options& options) {
  constexpr size_t kListedRows = 20;
  constexpr int kAllRows = std::numeric_limits<int>::max();
  options.Add("top", Tr("Gives only the N largest rows."), "N");
  options.Add("by", Tr("What makes a row. Default: name."), "name|category|shape|operator");
  options.Add("details", Tr("Adds p50, p99 and the GPU time that each row launched."));
  AddScopeOptions(options);
  AddFormatOptions(options);
  const std::vector<std::string> operands =
      options.Parse("TRACE...", Tr("Traces, saved runs, or folders of them."));
  const std::vector<std::filesystem::path> files(operands.begin(), operands.end());
  const GroupBy group_by = GroupByFrom(options);
  const report::SummaryOptions wanted{
      .max_rows = static_cast<size_t>(options.Integer("top", 0, kAllRows).value_or(kAllRows)),
      .has_shapes = group_by == GroupBy::kShape,
      .has_details = options.Has("details")};
  const StepChoice scope = ScopeFrom(options);
  const bool has_range = scope.from || scope.to;
  const Detail detail =
      wanted.has_details || has_range || wanted.has_shapes ? Detail::kAll : Detail::kTotals;
  Summary summary(group_by, wanted.has_details);
  Trace untimed;  // It gathers what the files have beside their slices.
  summary.AddProblems(ForEachOperand(files, detail, [&](const Trace& trace) {
    if (trace.is_of_stacks() || trace.is_of_snapshots())
      std::ranges::copy(trace.sources, std::back_inserter(untimed.sources));
    std::ranges::copy_if(trace.tables, std::back_inserter(untimed.tables),
                         [](const Table& table) { return table.holds == Table::Holds::kLaunches; });
    if (!has_range) return summary.Add(trace);
    summary.AddProblems(trace.problems);
    NamingFile(trace.sources[0].path,
               [&] { summary.AddRegion(trace, GivenRange(trace, scope.from, scope.to)); });
  }));
  const report::RowLimit limit{options.Has("top") ? wanted.max_rows : kListedRows, wanted.max_rows};
  if (summary.slices() + summary.table_rows() == 0 && !untimed.sources.empty()) {
    Print(StacksSummary(untimed, options, limit), summary.problems(), options);
    return kExitDone;
  }
  if (!untimed.sources.empty())
    PrintMessage(Tr("stacks and memory snapshots were left out: open them on their own"));
  report::Report report = SummaryReport(summary, wanted);
  for (const Table& launches : untimed.tables) report.Add(report::LaunchesTable(launches, limit));
  Print(report, options);
  return kExitDone;
}

int OverviewCommand(Options& options) {
  AnalysisCommand command(options, 10);
  const std::shared_ptr<const Record> read = command.ReadAll();
  const Record& record = *read;
  if (record.trace.is_of_stacks() || record.trace.is_of_snapshots())
    return command.Finish(StacksSummary(record.trace, options, command.top()));
  const std::optional<OpenedRecording> opened = AsRecording(record);
  if (opened && !record.trace.has_traced_work())
    return command.Finish(report::RecordingLoopsReport(*opened, TimesAskedFor(record, options)));
  const Analysis analysis(record.trace, command.choice());
  report::Report overview =
      report::OverviewReport(analysis, MakeOverview(analysis, command.top().for_people));
  if (opened) report::AddNativeCodeOfSteps(*opened, Attribution(record), analysis, overview);
  return command.Finish(std::move(overview));
}

int StepsCommand(Options& options) {
  AnalysisCommand command(options);
  report::StepsReport steps;
  command.ForEach([&](const Analysis& analysis) { steps.Add(analysis, command.has_several()); });
  return command.Finish(std::move(steps).Finish(command.choice().phase));
}

int GpuCommand(Options& options) {
  AnalysisCommand command(options, 10);
  report::GpuTables tables;
  command.ForEach([&](const Analysis& analysis) {
    tables.AddAll(analysis, command.top().for_people, command.has_several());
  });
  return command.Finish(tables.ToReport(command.Doubt()));
}

int FlameCommand(Options& options) {
  options.Add("bottom-up", Tr("Starts from where the time is spent, and goes out to the callers."));
  options.Add("host", Tr("Divides the host's time. Default: the GPU's, if there is one."));
  options.Add("slices", Tr("Divides the time of a recording's trace, and not its samples."));
  options.Add("by-module", Tr("Puts backward work under the module that caused it."));
  options.Add("memory", Tr("Divides the memory that is alive at the peak, and not time."));
  AddMomentOption(options);
  options.Add("search", Tr("Gives the time under names that contain TEXT."), "TEXT");
  options.Add("least", Tr("Leaves out what has less. Default: 1, or 0 with --json."), "PERCENT");
  AnalysisCommand command(options);
  const double least_share = options.Percent("least").value_or(WantsJson(options) ? 0 : 1) / 100;
  const auto search = options.Has("search") ? std::optional(options.Text("search")) : std::nullopt;
  const std::shared_ptr<const Record> read = command.ReadAll();
  const Record& record = *read;
  if (const auto stacks = StacksAskedFor(record.trace, command.choice(), options))
    return command.Finish(
        report::StackFlameReport(*stacks, options.Has("bottom-up"), least_share, search));
  if (const std::optional<OpenedRecording> opened = AsRecording(record);
      opened && !options.Has("slices") && !options.Has("host") && !options.Has("by-module")) {
    return command.Finish(report::SampledFlameReport(
        *opened, TimesAskedFor(record, options), options.Has("bottom-up"), least_share, search));
  }
  const Analysis analysis(record.trace, command.choice());
  const bool of_gpu = !options.Has("host") && !analysis.devices().empty();
  return command.Finish(report::FlameReport(
      analysis, {of_gpu, options.Has("bottom-up"), {}, options.Has("by-module")}, least_share,
      search));
}

int ModulesCommand(Options& options) {
  options.Add("least", Tr("Hides the modules that have less. Default: 1. JSON has them all."),
              "PERCENT");
  AnalysisCommand command(options);
  const double least_share = options.Percent("least").value_or(1) / 100;
  return command.ReportOnAll(
      [&](const Analysis& analysis) { return report::ModulesReport(analysis, least_share); });
}

int RanksCommand(Options& options) {
  AnalysisCommand command(options, 10);
  RankSummary summary;
  command.ForEach([&](const Analysis& analysis) { summary.Add(analysis); });
  return command.Finish(RanksReport(summary.Report(), command.top(), command.Doubt()));
}

}  // namespace

std::vector<Subcommand> Subcommands() {
  return {
      {"frames", Tr("Prints a program's frame tree, and what blocks its run."), Helper::kWorker},
      {"passes", Tr("Lists what each pass changed in a folder of TVM's dumps."), PassesCommand},
      {"profile", Tr("Runs a program and times each call."), ProfileCommand},
      {"schedule", Tr("Applies steps such as split and reorder to a kernel's loops."),
       Helper::kWorker},
      {"tune", Tr("Searches for the fastest schedule of a kernel."), TuneCommand},
      {"extract", Tr("Saves one kernel of a model as a script of its own."), Helper::kWorker},
      {"record", Tr("Samples any program, and saves its functions and loops."), RecordCommand},
      {"loops", Tr("Prints the loops of a saved run, a recording or a perf.data."), LoopsCommand},
      {"summary", Tr("Totals the slices of traces and saved runs."), SummaryCommand},
      {"overview", Tr("Says where a step's time goes, and what costs most."), OverviewCommand},
      {"steps", Tr("Lists the steps, each split into compute, copy, communication and idle."),
       StepsCommand},
      {"gpu", Tr("Says how busy each GPU is, and why it waits."), GpuCommand},
      {"efficiency", Tr("Gives the time by class, and how near each operator is to the peak."),
       EfficiencyCommand},
      {"modules", Tr("Gives the forward and backward time of each module."), ModulesCommand},
      {"whatif", Tr("Predicts a step's time with some work made faster or removed."),
       WhatIfCommand},
      {"flame", Tr("Prints the tree of a flame graph."), FlameCommand},
      {"memory", Tr("Gives the peak of memory, and what was alive at it."), MemoryCommand},
      {"ranks", Tr("Finds the rank that the others wait for."), RanksCommand},
      {"compare", Tr("Says what changed between two traces or runs."), CompareCommand},
      {"query", Tr("Answers SQL about a trace's slices, steps and gaps."), QueryCommand},
      {"report", Tr("Writes the findings, tables and charts as one HTML file."), ReportCommand},
      {"export", Tr("Writes traces as Chrome JSON, CSV or SQLite."), ExportCommand},
      {"screenshot", Tr("Draws the window for a file, without a display."), Helper::kWindow},
      {"demo", Tr("Drives the window from a script, without a display."), Helper::kWindow},
      {"backends", Tr("Lists the backends, and why any cannot be used."), Helper::kWorker},
  };
}

}  // namespace loopscope::cli
