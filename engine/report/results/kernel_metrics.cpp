#include "report/results/kernel_metrics.h"

#include <map>

#include "analysis/kernel_metrics.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

Fields LaunchFields(const trace::Table& table, const trace::Table::Row& row) {
  constexpr size_t kFirstMetric = 2;  // After the name and the duration.
  Fields fields{
      {"duration_ns", Tr("Alone"), row.cells[1].empty() ? nullptr : Value::Time(row.total_ns)}};
  Json metrics = Json::object();
  for (size_t column = kFirstMetric; column < table.columns.size(); ++column) {
    const std::string& cell = row.cells[column];
    const std::optional<double> number = ParseNumber(cell);
    // The keys are distinct, and a look for each among those before it would take quadratic time.
    if (!cell.empty())
      metrics.get_ref<Json::object_t&>().emplace_back(table.columns[column],
                                                      number ? Json(*number) : Json(cell));
    if (column >= trace::Table::kLeadingColumns) continue;
    // The raw page has six decimals, and the details page two.
    const bool is_long = number && cell.find('.') < cell.size() - 3 && *number >= 1;
    fields.emplace_back(Message(table.columns[column]),
                        Value::Figure(is_long ? fmt::format("{:.2f}", *number) : cell, number));
  }
  fields.emplace_back("metrics", Value::Data(std::move(metrics)));
  return fields;
}

}  // namespace

Table LaunchesTable(const trace::Table& launches, RowLimit limit) {
  Table table{.key = "launches"};
  for (size_t index = 0; index < std::min(launches.rows.size(), limit.for_programs); ++index) {
    const trace::Table::Row& row = launches.rows[index];
    table.Add(Fields{{"name", Tr("Kernel"), Value::Name(row.name)}} + LaunchFields(launches, row),
              {.audience = limit.AudienceOf(index)});
  }
  return table;
}

void AddKernelMetrics(const Trace& trace, RowLimit limit, Report& report) {
  KernelMetrics metrics(trace);
  if (metrics.empty() || trace.size() == 0) return;
  struct Measured {
    const KernelMetrics::Launches* launches = nullptr;
    std::vector<SliceId> calls;
    int64_t ns = 0;
  };
  std::vector<Measured> kernels;
  std::map<const KernelMetrics::Launches*, size_t> places;
  for (const SliceId slice : trace.ids()) {
    if (!IsDeviceWork(trace.Kind(slice))) continue;
    const KernelMetrics::Launches& launches = metrics.Of(slice);
    if (launches.rows.empty()) continue;
    const auto [place, is_new] = places.try_emplace(&launches, kernels.size());
    if (is_new) kernels.push_back({&launches});
    kernels[place->second].calls.push_back(slice);
    kernels[place->second].ns += trace.slices.duration[slice];
  }
  std::ranges::stable_sort(kernels, std::greater(), &Measured::ns);
  kernels.resize(std::min(kernels.size(), limit.for_programs));
  Table table{.key = "kernel_metrics",
              .title = Tr("Kernels that Nsight Compute measured"),
              .when_empty = Tr("No kernel of the trace is in Nsight Compute's table.")};
  for (size_t row = 0; const auto& [launches, calls, ns] : kernels) {
    table.Add(Fields{{"name", Tr("Kernel"), Value::Name(trace.Name(calls[0]))},
                     {"calls", Tr("Calls"), calls.size()},
                     {"mean_ns", Tr("Mean"), Value::Time(ns / std::ssize(calls))},
                     {"same_grid", Tr("Same grid"), launches->has_same_grid}} +
                  LaunchFields(*launches->table, launches->median()),
              {TargetOfSlices(calls), 0, limit.AudienceOf(row++)});
  }
  report.Add(std::move(table));
}

Facts MetricsOfKernel(const Trace& trace, SliceId kernel) {
  if (trace.tables.empty() || !IsDeviceWork(trace.Kind(kernel))) return {};
  KernelMetrics metrics(trace);
  const KernelMetrics::Launches& launches = metrics.Of(kernel);
  if (launches.rows.empty()) return {};
  Facts facts{{Tr("Measured"),
               launches.has_same_grid
                   ? Tr("The median of %n launch(es) on the same grid", launches.rows.size())
                   : Tr("The median of %n launch(es), none known to have this grid",
                        launches.rows.size())}};
  const std::vector<std::string>& cells = launches.median().cells;
  for (size_t column = 1; column < cells.size(); ++column) {
    if (!cells[column].empty()) facts.push_back({launches.table->columns[column], cells[column]});
  }
  return facts;
}

}  // namespace loopscope::report
