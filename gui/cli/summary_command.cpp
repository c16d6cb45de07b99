#include <limits>

#include "analysis/summary.h"
#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "cli/run_report.h"
#include "cli/table.h"
#include "formats/trace_files.h"
#include "trace/given_range.h"

namespace loopscope::gui {
namespace {

GroupBy GroupByFrom(const Usage& usage) {
  const std::string word = usage.Has("by") ? usage.Text("by").toStdString() : "name";
  if (word == "name") return GroupBy::kName;
  if (word == "category") return GroupBy::kCategory;
  if (word == "shape") return GroupBy::kShape;
  if (word == "operator") return GroupBy::kOperator;
  throw InputError("--by takes name, category, shape or operator, not '{}'", word);
}

Json SummaryJson(const Summary& summary, const std::vector<SummaryRow>& rows, bool with_shape,
                 bool with_details) {
  Json result{{"slices", summary.slices()},
              {"async_slices", summary.async_slices()},
              {"table_rows", summary.table_rows()},
              {"rows", Json::array()},
              {"problems", ProblemsJson(summary.problems())}};
  for (const SummaryRow& row : rows) {
    result["rows"].push_back({{"name", row.name},
                              {"side", row.is_on_device ? "device" : "host"},
                              {"count", row.count},
                              {"total_ns", row.total_ns},
                              {"self_ns", row.self_ns}});
    if (with_shape) result["rows"].back()["shape"] = row.shape;
    if (with_details)
      result["rows"].back().update(
          {{"p50_ns", row.p50_ns}, {"p99_ns", row.p99_ns}, {"gpu_ns", row.gpu_ns}});
  }
  return result;
}

void PrintSummary(const Summary& summary, const std::vector<SummaryRow>& rows, bool with_shape,
                  bool with_details) {
  constexpr size_t kLongestName = 80;  // A kernel's may have thousands of characters.
  QList<QStringList> table{
      {Cli::tr("Name"), Cli::tr("Count"), Cli::tr("Total"), Cli::tr("Self"), Cli::tr("Mean")}};
  if (with_details) table[0] << Cli::tr("p50") << Cli::tr("p99") << Cli::tr("GPU");
  const bool has_device = std::ranges::any_of(rows, &SummaryRow::is_on_device);
  if (has_device) table[0] << Cli::tr("Side");
  if (with_shape) table[0] << Cli::tr("Shape");
  for (const SummaryRow& row : rows) {
    table.append({ToQt(Abbreviate(row.name, kLongestName)), QString::number(row.count),
                  DurationText(row.total_ns), DurationText(row.self_ns),
                  DurationText(row.total_ns / row.count)});
    if (with_details)
      table.back() << DurationText(row.p50_ns) << DurationText(row.p99_ns)
                   << DurationText(row.gpu_ns);
    if (has_device) table.back() << (row.is_on_device ? Cli::tr("device") : Cli::tr("host"));
    if (with_shape) table.back() << ToQt(row.shape);
  }
  PrintTable(with_details ? "lrrrrrrrll" : "lrrrrll", table);
  Print({});
  if (summary.slices() > 0 || summary.table_rows() == 0)
    Print(Cli::tr("Slices: %1").arg(summary.slices()));
  if (summary.async_slices() > 0)
    Print(Cli::tr("Async slices, in no row: %1").arg(summary.async_slices()));
  if (summary.table_rows() > 0)
    Print(Cli::tr("Rows without start times: %1").arg(summary.table_rows()));
  for (const Problem& problem : summary.problems())
    Print(Cli::tr("Problem %1").arg(ProblemText(problem)));
}

}  // namespace

int SummaryCommand(Usage& usage) {
  usage.AddOption("top", Cli::tr("Gives only the N largest rows."), "N");
  usage.AddOption("by", Cli::tr("What makes a row. Default: name."),
                  "name|category|shape|operator");
  usage.AddOption("details", Cli::tr("Adds p50, p99 and the GPU time that each row launched."));
  AddScopeOptions(usage);
  usage.AddJsonOption();
  const QStringList files =
      usage.Parse("TRACE...", Cli::tr("Traces, saved runs, or folders of them."));
  const int64_t top = usage.Integer("top", 0, std::numeric_limits<int>::max())
                          .value_or(std::numeric_limits<int>::max());
  const GroupBy group_by = GroupByFrom(usage);
  const bool with_details = usage.Has("details");
  Summary summary(group_by, with_details);
  const StepChoice scope = ScopeFrom(usage);
  const bool has_range = scope.from || scope.to;
  const Detail detail =
      with_details || has_range || group_by == GroupBy::kShape ? Detail::kAll : Detail::kTotals;
  summary.AddProblems(ForEachTrace(ToPaths(files), detail, {}, [&](const Trace& trace) {
    WarnOfDisturbedRuns(trace);
    if (!has_range) return summary.Add(trace);
    summary.AddProblems(trace.problems);
    NamingFile(trace.sources[0].path,
               [&] { summary.AddRegion(trace, GivenRange(trace, scope.from, scope.to)); });
  }));
  std::vector<SummaryRow> rows = summary.Rows();
  rows.resize(std::min(top, std::ssize(rows)));
  if (usage.Has("json")) {
    PrintJson(SummaryJson(summary, rows, group_by == GroupBy::kShape, with_details));
  } else {
    PrintSummary(summary, rows, group_by == GroupBy::kShape, with_details);
  }
  return kExitDone;
}

}  // namespace loopscope::gui
