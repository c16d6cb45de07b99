#include "formats/reports/nsight_compute.h"

#include <re2/re2.h>

#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <unordered_map>

#include "formats/csv/csv.h"
#include "formats/limits.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

// Unless it is told otherwise, ncu picks a unit for each value, such as "usecond" for one launch
// and "msecond" for the next. A column needs one.
struct MetricUnit {
  std::string name;
  double scale = 1;

  explicit MetricUnit(const std::string& written) {
    const size_t slash = written.find('/');
    name = Base(written.substr(0, slash), scale);
    if (slash != written.npos) {
      double divisor = 1;
      name += '/' + Base(written.substr(slash + 1), divisor);
      scale /= divisor;
    } else if (name == "s") {
      name = "us";
      scale *= 1e6;
    }
  }

 private:
  static std::string Base(const std::string& unit, double& scale) {
    static const RE2 kScaled("([numKMGT]?)(byte|hz|Hz|second|s)");
    static const std::map<std::string, double> kPrefixes{{"n", 1e-9}, {"u", 1e-6}, {"m", 1e-3},
                                                         {"", 1},     {"K", 1e3},  {"M", 1e6},
                                                         {"G", 1e9},  {"T", 1e12}};
    std::string prefix;
    std::string base;
    if (!RE2::FullMatch(unit, kScaled, &prefix, &base)) return unit;
    scale = kPrefixes.at(prefix);
    return base == "second" ? "s" : base;
  }
};

class LaunchTable {
 public:
  enum Leading : uint8_t { kName, kDuration, kGrid, kBlock, kCompute, kMemory, kOccupancy };

  // Where a metric goes, and what its values must be multiplied by.
  struct Place {
    size_t column = 0;
    double scale = 1;
  };

  Place PlaceOf(const std::string& metric, const std::string& unit) {
    const auto [known, is_new] = places_.try_emplace(metric + '\n' + unit);
    if (!is_new) return known->second;
    const MetricUnit base(unit);
    std::string title = base.name.empty() ? metric : fmt::format("{} ({})", metric, base.name);
    if (const auto usual = kUsualTitles.find(title); usual != kUsualTitles.end())
      title = table_.columns[usual->second];
    known->second = {ColumnOf(title), base.scale};
    return known->second;
  }

  size_t ColumnOf(const std::string& title) {
    constexpr size_t kMaxColumns = 10'000;
    const size_t column = std::ranges::find(table_.columns, title) - table_.columns.begin();
    if (column == kMaxColumns) throw InputError("the table has more than {} metrics", kMaxColumns);
    if (column == table_.columns.size()) table_.columns.push_back(title);
    return column;
  }

  void AddLaunch() { table_.rows.emplace_back(); }

  std::string& Cell(size_t column) {
    std::vector<std::string>& cells = table_.rows.back().cells;
    if (cells.size() <= column) cells.resize(table_.columns.size());
    CheckSize();
    return cells[column];
  }

  // Numbers follow the locale of the machine that ran ncu, which shows only in some of them.
  void SetMetric(Place place, const std::string& value) {
    static const RE2 kDecimalComma(R"(-?[\d.]*,\d\d?|-?\d+(\.\d{3}){2,})");
    if (value.empty()) return;
    const size_t comma = value.rfind(',');
    const bool may_tell =
        comma != value.npos ? value.size() - comma <= 3 : std::ranges::count(value, '.') > 1;
    if (!has_decimal_comma_ && may_tell) has_decimal_comma_ = RE2::FullMatch(value, kDecimalComma);
    Cell(place.column) = value;
    metrics_.emplace_back(table_.rows.size() - 1, place);
  }

  void Finish(TraceBuilder& builder) && {
    constexpr double kLongestMicros = 1e12;
    // Of a metric that a launch has twice, the later is in its cell.
    std::vector<size_t> converted_in(table_.columns.size(), SIZE_MAX);
    for (const auto& [row, place] : metrics_ | std::views::reverse) {
      if (std::exchange(converted_in[place.column], row) != row)
        Convert(table_.rows[row].cells[place.column], place.scale);
    }
    for (Table::Row& row : table_.rows) {
      row.cells.resize(table_.columns.size());
      row.name = row.cells[kName];
      row.category = "kernel";
      row.shape = row.cells[kGrid];
      const double micros = ParseNumber(row.cells[kDuration]).value_or(-1);
      if (micros >= 0 && micros < kLongestMicros) {
        row.total_ns = std::llround(micros * 1000);
      } else {
        builder.Note(ProblemKind::kBadRows);
      }
    }
    builder.AddTable(std::move(table_));
  }

 private:
  static inline const std::map<std::string, Leading> kUsualTitles{
      {"gpu__time_duration.sum (us)", kDuration},
      {"sm__throughput.avg.pct_of_peak_sustained_elapsed (%)", kCompute},
      {"SM [%] (%)", kCompute},
      {"Compute (SM) [%] (%)", kCompute},
      {"gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed (%)", kMemory},
      {"Memory [%] (%)", kMemory},
      {"sm__warps_active.avg.pct_of_peak_sustained_active (%)", kOccupancy}};

  void CheckSize() const {
    if (table_.rows.size() * table_.columns.size() * sizeof(std::string) > kMaxHeldBytes)
      throw InputError("the table holds more than {}, which is the limit",
                       FormatBytes(kMaxHeldBytes));
  }

  void Convert(std::string& cell, double scale) const {
    std::string plain = cell;
    std::erase(plain, has_decimal_comma_ ? '.' : ',');
    std::ranges::replace(plain, ',', '.');
    std::optional<double> number = ParseNumber(plain);
    if (!number) number = ParseNumber(PlainNumber(plain, ','));
    if (number) cell = fmt::format("{:.15g}", *number * scale);
  }

  Table table_{.columns = {"Name", "Duration (us)", "Grid", "Block", "Compute (SM) Throughput (%)",
                           "Memory Throughput (%)", "Achieved Occupancy (%)"},
               .holds = Table::Holds::kLaunches};
  std::unordered_map<std::string, Place> places_;
  std::vector<std::pair<size_t, Place>> metrics_;  // With their rows.
  bool has_decimal_comma_ = false;
};

class NsightComputeReader {
 public:
  enum Column : uint8_t {
    kId,
    kProcess,
    kKernel,
    kGridSize,
    kBlockSize,
    kMetric,
    kUnit,
    kValue,
    kRule,
    kAdvice,
    kColumns,
  };
  static constexpr std::array<std::string_view, kColumns> kNames{
      "ID",          "Process ID",  "Kernel Name",  "Grid Size", "Block Size",
      "Metric Name", "Metric Unit", "Metric Value", "Rule Name", "Rule Description"};

  explicit NsightComputeReader(TraceBuilder& builder) : builder_(builder) {}

  void Take(std::vector<std::string>& cells) {
    if (header_.empty()) return TakeHeader(cells);
    if (cells[0].starts_with("==")) return;  // A message of ncu's own.
    const size_t needed =
        is_raw() ? header_.size() : std::max(places_[kMetric], places_[kValue]) + 1;
    if (cells.size() < needed) return builder_.Note(ProblemKind::kCutShort, 1, "a row lacks cells");
    cells.resize(header_.size() +
                 1);  // A column that the file lacks reads the last, which is empty.
    cells.back().clear();
    const auto text = [&](Column column) -> const std::string& { return cells[places_[column]]; };
    if (text(kKernel).empty()) {
      if (is_raw() && !has_launch_) units_ = cells;
      return;
    }
    if (!has_launch_ || text(kId) != id_ || text(kProcess) != process_ || is_raw()) {
      has_launch_ = true;
      id_ = text(kId);
      process_ = text(kProcess);
      table_.AddLaunch();
      table_.Cell(LaunchTable::kName) = Trimmed(text(kKernel));
      table_.Cell(LaunchTable::kGrid) = text(kGridSize);
      table_.Cell(LaunchTable::kBlock) = text(kBlockSize);
      table_.Cell(table_.ColumnOf("ID")) = id_;
    }
    if (is_raw()) return TakeRawMetrics(cells);
    if (!text(kMetric).empty())
      table_.SetMetric(table_.PlaceOf(text(kMetric), text(kUnit)), Trimmed(text(kValue)));
    if (text(kAdvice).empty()) return;
    std::string& advice = table_.Cell(table_.ColumnOf("Rule: " + text(kRule)));
    advice.append(advice.empty() ? "" : " ").append(text(kAdvice));
  }

  void Finish() && {
    if (!has_launch_) throw InputError("Nsight Compute's table has no launches");
    std::move(table_).Finish(builder_);
  }

 private:
  bool is_raw() const {
    return places_[kValue] == header_.size() || places_[kMetric] == header_.size();
  }

  void TakeHeader(const std::vector<std::string>& cells) {
    header_ = cells;
    units_.resize(cells.size());
    for (size_t column = 0; column < kColumns; ++column)
      places_[column] = std::ranges::find(cells, kNames[column]) - cells.begin();
  }

  // A raw metric is named after the unit of hardware that counts it, as "dram__bytes.sum" is.
  void TakeRawMetrics(const std::vector<std::string>& cells) {
    for (size_t column = 0; column < header_.size(); ++column) {
      if (header_[column].find("__") != std::string::npos)
        table_.SetMetric(table_.PlaceOf(header_[column], units_[column]), Trimmed(cells[column]));
    }
  }

  TraceBuilder& builder_;
  LaunchTable table_;
  std::vector<std::string> header_;
  std::vector<std::string> units_;
  std::array<size_t, kColumns> places_{};
  bool has_launch_ = false;
  std::string id_;
  std::string process_;
};

// The profiled program's own output comes first.
std::optional<CsvHeader> FindNsightComputeHeader(std::string_view head) {
  constexpr int kMaxLinesBefore = 2000;
  if (Lowered(head).find("kernel") == std::string::npos) return std::nullopt;
  return FindCsvHeader(head, {"ID", "Kernel Name", "Process Name"}, kMaxLinesBefore);
}

}  // namespace

bool IsNsightComputeCsv(std::string_view head) { return FindNsightComputeHeader(head).has_value(); }

void ReadNsightComputeCsv(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  builder.source().producer = "Nsight Compute";
  const CsvHeader layout = FindNsightComputeHeader(bytes.Peek(kHeadBytes)).value_or(CsvHeader());
  NsightComputeReader reader(builder);
  ReadCsv(bytes, layout, NsightComputeReader::kNames, progress,
          [&](std::vector<std::string>& cells) { reader.Take(cells); });
  std::move(reader).Finish();
}

}  // namespace loopscope::inline formats
