#include "formats/reports/reports.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/chrome/timestamps.h"
#include "formats/csv/csv.h"
#include "formats/limits.h"
#include "support/json.h"
#include "support/json_scanner.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

constexpr std::string_view kTvmDuration = "Duration (us)";
constexpr std::string_view kOnertDuration = "Avg_Time";
// onert lists a whole run, which contains the operators, under this backend.
constexpr std::string_view kOnertWholeRun = "runtime";

// Rows may differ in their columns, which appear as they are first used.
class ReportBuilder {
 public:
  ReportBuilder(TraceBuilder& builder, std::string_view producer, char separator = ',')
      : builder_(builder), separator_(separator) {
    builder.source().producer = producer;
  }

  void AddRow() { table_.rows.emplace_back(); }

  void Set(std::string_view column, std::string text) {
    constexpr size_t kMaxColumns = 1000;
    const size_t index = std::ranges::find(table_.columns, column) - table_.columns.begin();
    if (index == kMaxColumns) throw InputError("the table has more than {} columns", kMaxColumns);
    if (index == table_.columns.size()) table_.columns.emplace_back(column);
    std::vector<std::string>& cells = table_.rows.back().cells;
    cells.resize(table_.columns.size());
    cells[index] = std::move(text);
  }

  void Finish() && {
    constexpr int64_t kLongestRow = int64_t{1} << 55;  // About a year.
    for (Table::Row& row : table_.rows) row.cells.resize(table_.columns.size());
    if (builder_.source().producer == "onert") SetWholeRunsAside();
    for (Table::Row& row : table_.rows) {
      row.name = Cell(row, "Name");
      row.category = Cell(row, "Device") + Cell(row, "Backend");
      row.shape = Cell(row, "Argument Shapes");
      row.count = std::clamp<int64_t>(WholeNumber(Cell(row, "Count"), separator_).value_or(1), 1,
                                      INT32_MAX);
      const std::string micros =
          PlainNumber(Cell(row, kTvmDuration) + Cell(row, kOnertDuration), separator_);
      row.total_ns = MicrosToNanos(micros).value_or(-1);
      if (row.total_ns >= 0 && row.total_ns < kLongestRow) continue;
      row.total_ns = 0;
      builder_.Note(ProblemKind::kBadRows);
    }
    DropTotalRows();
    builder_.AddTable(std::move(table_));
  }

 private:
  // A row of totals is known by its label, or by having the sum of the rows above it but no name or
  // no device. The second test finds labels in other languages, and spares an operator called Sum.
  // A row with their mean is found in the same way.
  void DropTotalRows() {
    double since_last = 0;  // For a subtotal.
    double all = 0;
    std::vector<Table::Row> kept;
    for (Table::Row& row : table_.rows) {
      const auto ns = static_cast<double>(row.total_ns);
      const auto equals = [ns](double sum) { return sum > 0 && std::abs(ns - sum) <= sum / 1000; };
      const bool is_labelled = IsTotalLabel(row.name) ||
                               (row.name.empty() && std::ranges::any_of(row.cells, IsTotalLabel));
      const bool is_bare = row.name.empty() ||
                           (row.category.empty() && !kept.empty() && !kept.back().category.empty());
      const bool is_mean = (is_bare || row.name == "Average") && kept.size() > 1 &&
                           equals(all / static_cast<double>(kept.size()));
      if (is_labelled || is_mean || (is_bare && (equals(since_last) || equals(all)))) {
        builder_.Note(ProblemKind::kTotalRows);
        since_last = 0;
        continue;
      }
      since_last += ns;
      all += ns;
      kept.push_back(std::move(row));
    }
    table_.rows = std::move(kept);
  }

  // As rows, they would count the time of every operator twice.
  void SetWholeRunsAside() {
    const auto is_whole_run = [&](const Table::Row& row) {
      return Cell(row, "Backend") == kOnertWholeRun;
    };
    Json runs = Json::array();
    for (const Table::Row& row : table_.rows) {
      if (!is_whole_run(row)) continue;
      Json& run = runs.emplace_back();
      for (size_t i = 0; i < row.cells.size(); ++i) {
        const std::optional<int64_t> number = ParseInteger(row.cells[i]);
        if (!row.cells[i].empty())
          run[table_.columns[i]] = number ? Json(*number) : Json(row.cells[i]);
      }
    }
    if (!runs.empty()) builder_.source().metadata["whole_runs"] = JsonText(runs);
    std::erase_if(table_.rows, is_whole_run);
  }

  std::string Cell(const Table::Row& row, std::string_view column) const {
    const size_t index = std::ranges::find(table_.columns, column) - table_.columns.begin();
    return index < row.cells.size() ? row.cells[index] : "";
  }

  TraceBuilder& builder_;
  char separator_;
  Table table_{.columns = {"Name"}};
};

// TVM wraps each value in an object whose one key is its type.
std::string Unwrapped(std::string_view value) {
  ForEachMember(value, [&](std::string_view /*type*/, std::string_view inner) { value = inner; });
  return PlainText(value);
}

void ReadTvmCalls(const std::string& calls, TraceBuilder& builder) {
  ReportBuilder report(builder, "TVM");
  ForEachElement(calls, [&](std::string_view call) {
    report.AddRow();
    ForEachMember(call, [&](std::string_view column, std::string_view value) {
      report.Set(Unescape(column), Unwrapped(value));
    });
  });
  std::move(report).Finish();
}

// `session` is the place of `data` in a file that has several.
void ReadOnertSession(std::string_view data, std::optional<size_t> session, ReportBuilder& report) {
  ForEachMember(data, [&](std::string_view backend, std::string_view operators) {
    if (backend == "memory") return;
    ForEachMember(operators, [&](std::string_view name, std::string_view times) {
      // onert writes "$1 session $0 subgraph $0 Conv2D", but only while it has several sessions.
      const bool lacks_session = session && name.find(" session ") == name.npos;
      report.AddRow();
      report.Set("Name",
                 (lacks_session ? fmt::format("${} session ", *session) : "") + Unescape(name));
      report.Set("Backend", Unescape(backend));
      ForEachMember(times, [&](std::string_view column, std::string_view value) {
        report.Set(Unescape(column), PlainText(value));
      });
    });
  });
}

// `data` is the object of one session, or a list of them.
void ReadOnertSummary(const std::string& data, TraceBuilder& builder) {
  ReportBuilder report(builder, "onert");
  if (data.starts_with('[')) {
    size_t session = 0;
    ForEachElement(data, [&](std::string_view one) { ReadOnertSession(one, session++, report); });
  } else {
    ReadOnertSession(data, std::nullopt, report);
  }
  std::move(report).Finish();
}

std::optional<CsvHeader> FindReportHeader(std::string_view head) {
  const std::optional<CsvHeader> of_tvm = FindCsvHeader(head, {"Name", kTvmDuration});
  return of_tvm ? of_tvm : FindCsvHeader(head, {"Name", kOnertDuration});
}

}  // namespace

bool ReadJsonReport(TraceBuilder& builder) {
  std::map<std::string, std::string>& members = builder.source().metadata;
  if (const auto data = members.extract("Execution_Data")) {
    ReadOnertSummary(Padded(data.mapped()), builder);
    return true;
  }
  const auto calls = members.find("calls");
  if (calls == members.end() || !calls->second.starts_with('[') ||
      (!members.contains("device_metrics") &&
       calls->second.find(kTvmDuration) == std::string::npos))
    return false;
  ReadTvmCalls(Padded(members.extract(calls).mapped()), builder);
  return true;
}

bool IsReportCsv(std::string_view head) { return FindReportHeader(head).has_value(); }

void ReadReportCsv(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  constexpr auto kKnownColumns = std::to_array<std::string_view>(
      {"Name", kTvmDuration, kOnertDuration, "Count", "Device", "Backend", "Argument Shapes"});
  const CsvHeader layout = FindReportHeader(bytes.Peek(kHeadBytes)).value_or(CsvHeader());
  ReportBuilder report(builder, "TVM", layout.separator);
  std::vector<std::string> header;
  size_t held = 0;
  ReadCsv(bytes, layout, kKnownColumns, progress, [&](std::vector<std::string>& cells) {
    if (header.empty()) {
      header = cells;
      if (std::ranges::count(header, kOnertDuration) > 0) builder.source().producer = "onert";
      return;
    }
    if (cells.size() < header.size())
      return builder.Note(ProblemKind::kCutShort, 1, "a row lacks cells");
    report.AddRow();
    for (size_t i = 0; i < cells.size(); ++i) {
      held += sizeof(std::string) + cells[i].size();
      report.Set(i < header.size() ? header[i] : fmt::format("Column {}", i + 1),
                 Trimmed(cells[i]));
    }
    if (held > kMaxHeldBytes)
      throw InputError("the table holds more than {}, which is the limit",
                       FormatBytes(kMaxHeldBytes));
  });
  std::move(report).Finish();
}

}  // namespace loopscope::inline formats
