#include "report/results/summary.h"

#include <algorithm>

#include "report/results/problems.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

constexpr size_t kLongestRowName = 80;  // A kernel's may have thousands of characters.

Message MarkersNote(const std::vector<SummaryRow>& rows) {
  Messages names;
  for (const SummaryRow& row : rows) {
    if (row.is_marker) names.emplace_back(Abbreviate(row.name, kLongestRowName));
  }
  if (names.empty()) return {};
  return Tr("Spans that the profiler marks, which are not work: %1").Arg(Join(names));
}

Table SummaryTable(const std::vector<SummaryRow>& rows, const SummaryOptions& options) {
  const bool has_device = std::ranges::any_of(rows, &SummaryRow::is_on_device);
  Table table{.key = "rows", .layout = Table::Layout::kWhole};
  for (const SummaryRow& row : rows) {
    Fields fields{
        {"name", Tr("Name"), Value(row.name).ShownAs(Abbreviate(row.name, kLongestRowName))},
        {"side", row.is_on_device ? "device" : "host"},
        {"count", Tr("Count"), row.count},
        {"total_ns", Tr("Total"), Value::Time(row.total_ns)},
        {"self_ns", Tr("Self"), Value::Time(row.self_ns)},
        {Tr("Mean"), Value::Time(row.total_ns / row.count)}};
    if (options.has_details) {
      fields.emplace_back("p50_ns", Tr("p50"), Value::Time(row.p50_ns));
      fields.emplace_back("p99_ns", Tr("p99"), Value::Time(row.p99_ns));
      fields.emplace_back("gpu_ns", Tr("GPU"), Value::Time(row.gpu_ns));
    }
    if (has_device) fields.emplace_back(Tr("Side"), row.is_on_device ? Tr("device") : Tr("host"));
    if (options.has_shapes) fields.emplace_back("shape", Tr("Shape"), row.shape);
    table.Add(std::move(fields));
  }
  return table;
}

}  // namespace

Report SummaryReport(const Summary& summary, const SummaryOptions& options) {
  Report report;
  report.Set({{"slices", summary.slices()},
              {"async_slices", summary.async_slices()},
              {"table_rows", summary.table_rows()}});
  std::vector<SummaryRow> rows = summary.Rows();
  rows.resize(std::min(options.max_rows, rows.size()));
  report.Add(SummaryTable(rows, options));
  report.AddLine(MarkersNote(rows));
  report.Set({ProblemsField(summary.problems())});
  Messages lines;
  if (summary.slices() > 0 || summary.table_rows() == 0)
    lines.push_back(Tr("Slices: %1").Arg(summary.slices()));
  if (summary.async_slices() > 0)
    lines.push_back(Tr("Async slices, in no row: %1").Arg(summary.async_slices()));
  if (summary.table_rows() > 0)
    lines.push_back(Tr("Rows without start times: %1").Arg(summary.table_rows()));
  for (const Problem& problem : summary.problems())
    lines.push_back(Tr("Problem %1").Arg(ProblemText(problem)));
  for (const Message& line : lines) &line == lines.data() ? report.Say(line) : report.AddLine(line);
  return report;
}

}  // namespace loopscope::report
