#include "formats/rocprof/csv_reader.h"

#include <array>

#include "formats/csv/csv.h"
#include "formats/limits.h"
#include "formats/rocprof/records.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

class RocprofCsvReader {
 public:
  enum Column : uint8_t {
    kStart,
    kEnd,
    kProcess,
    kThread,
    kCorrelation,
    kStream,
    kKernel,
    kAgent,
    kQueue,
    kGridX,
    kGridY,
    kGridZ,
    kGroupX,
    kGroupY,
    kGroupZ,
    kDirection,
    kSource,
    kDestination,
    kBytes,
    kDomain,
    kFunction,
    kNode,
    kAgentType,
    kProduct,
    kColumns,
  };
  static constexpr std::array<std::string_view, kColumns> kNames{"Start_Timestamp",
                                                                 "End_Timestamp",
                                                                 "Process_Id",
                                                                 "Thread_Id",
                                                                 "Correlation_Id",
                                                                 "Stream_Id",
                                                                 "Kernel_Name",
                                                                 "Agent_Id",
                                                                 "Queue_Id",
                                                                 "Grid_Size_X",
                                                                 "Grid_Size_Y",
                                                                 "Grid_Size_Z",
                                                                 "Workgroup_Size_X",
                                                                 "Workgroup_Size_Y",
                                                                 "Workgroup_Size_Z",
                                                                 "Direction",
                                                                 "Source_Agent_Id",
                                                                 "Destination_Agent_Id",
                                                                 "Bytes",
                                                                 "Domain",
                                                                 "Function",
                                                                 "Logical_Node_Id",
                                                                 "Agent_Type",
                                                                 "Product_Name"};

  RocprofCsvReader(TraceBuilder& builder, char separator)
      : builder_(builder), records_(builder), separator_(separator) {}

  void Take(const std::vector<std::string>& cells) {
    if (width_ == 0) return TakeHeader(cells);
    if (cells.size() < width_) return builder_.Note(ProblemKind::kCutShort, 1, "a row lacks cells");
    cells_ = &cells;
    if (Has(kAgentType)) {
      if (Text(kAgentType) == "GPU") records_.DescribeGpu(Id(kNode), Id(kNode), Text(kProduct));
      return;
    }
    const std::optional<int64_t> start = WholeNumber(Text(kStart), separator_);
    const std::optional<int64_t> end = WholeNumber(Text(kEnd), separator_);
    const bool is_named =
        !(Text(kKernel).empty() && Text(kDirection).empty() && Text(kFunction).empty());
    if (!is_named || IsTotal(cells)) return builder_.Note(ProblemKind::kTotalRows);
    if (!start && !end) return builder_.Note(ProblemKind::kUnreadable, 1, "a row has no times");
    if (start && HasLostDigits(Text(kStart), *start))
      throw InputError(
          "a spreadsheet has rounded the timestamps, as in {}, so the durations are lost. Open the "
          "file that rocprofv3 wrote",
          Text(kStart));
    // Only the calls name their process, and the files of one set are of one.
    TakeRecord({start.value_or(kNoTime), end.value_or(kNoTime), 0, Id(kThread), Id(kCorrelation),
                Id(kStream)});
  }

 private:
  void TakeHeader(const std::vector<std::string>& cells) {
    width_ = cells.size();
    for (size_t column = 0; column < kColumns; ++column)
      places_[column] = std::ranges::find(cells, kNames[column]) - cells.begin();
  }

  void TakeRecord(const RocprofRecord& record) {
    if (Has(kKernel)) {
      records_.AddDispatch(record, Text(kKernel),
                           {Id(kAgent),
                            Id(kQueue),
                            {Id(kGridX), Id(kGridY), Id(kGridZ)},
                            {Id(kGroupX), Id(kGroupY), Id(kGroupZ)}});
    } else if (Has(kDirection)) {
      records_.AddCopy(record, Trimmed(Text(kDirection)),
                       {Id(kSource), Id(kDestination), WholeNumber(Text(kBytes), separator_)});
    } else {
      records_.AddCall(record, Text(kDomain), Text(kFunction));
    }
  }

  // A real row has the name of its kind or its domain first.
  static bool IsTotal(const std::vector<std::string>& cells) {
    return cells[0].find('_') == std::string::npos && std::ranges::any_of(cells, IsTotalLabel);
  }

  bool Has(Column column) const { return places_[column] < width_; }
  const std::string& Text(Column column) const {
    return Has(column) ? (*cells_)[places_[column]] : missing_;
  }
  // An agent is written as 2 or as "Agent 2".
  int64_t Id(Column column) const {
    const std::string& text = Text(column);
    if (const std::optional<int64_t> plain = ParseInteger(text)) return *plain;
    const size_t digits = text.find_first_of("0123456789");
    if (digits == text.npos) return 0;
    return WholeNumber(text.substr(digits), separator_).value_or(0);
  }

  TraceBuilder& builder_;
  RocprofRecords records_;
  char separator_;
  size_t width_ = 0;
  std::array<size_t, kColumns> places_{};
  const std::vector<std::string>* cells_ = nullptr;
  std::string missing_;
};

std::optional<CsvHeader> FindRocprofHeader(std::string_view head) {
  // The file of counters has these columns too, and a row for each counter of each dispatch.
  if (FindCsvHeader(head, {"Counter_Name", "Counter_Value"})) return std::nullopt;
  for (const std::string_view what : {"Kernel_Name", "Direction", "Function"}) {
    if (const auto header =
            FindCsvHeader(head, {what, "Correlation_Id", "Start_Timestamp", "End_Timestamp"}))
      return header;
  }
  return FindCsvHeader(head, {"Logical_Node_Id", "Agent_Type"});
}

}  // namespace

bool IsRocprofCsv(std::string_view head) { return FindRocprofHeader(head).has_value(); }

void ReadRocprofCsv(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  const CsvHeader layout = FindRocprofHeader(bytes.Peek(kHeadBytes)).value_or(CsvHeader());
  RocprofCsvReader reader(builder, layout.separator);
  ReadCsv(bytes, layout, RocprofCsvReader::kNames, progress,
          [&](const std::vector<std::string>& cells) { reader.Take(cells); });
}

}  // namespace loopscope::inline formats
