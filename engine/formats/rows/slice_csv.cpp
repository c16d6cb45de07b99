#include "formats/rows/slice_csv.h"

#include "formats/csv/csv.h"
#include "formats/limits.h"
#include "formats/rows/slice_rows.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

std::string CellText(std::string_view text) { return std::string(text); }
std::string CellText(const SliceRow::Number& number) {
  return number ? std::to_string(*number) : "";
}

void ReadCell(const std::string& cell, char /*separator*/, std::string_view& text) { text = cell; }
void ReadCell(const std::string& cell, char separator, SliceRow::Number& number) {
  number = WholeNumber(cell, separator);
}

void WriteTableCsv(const Table& table, const std::function<void(std::string_view)>& write) {
  write(CsvLine(table.columns));
  for (const Table::Row& row : table.rows) write(CsvLine(row.cells));
}

std::optional<CsvHeader> FindSliceHeader(std::string_view head) {
  return FindCsvHeader(head, {"start_ns", "duration_ns"});
}

}  // namespace

void WriteSliceCsv(const Trace& trace, const std::function<void(std::string_view)>& write,
                   const Progress& progress) {
  if (trace.size() == 0 && !trace.tables.empty())
    return WriteTableCsv(JoinedTable(trace.tables), write);
  std::vector<std::string> cells;
  const SliceRow none;
  SliceRow::Columns(none,
                    [&](const char* name, const auto& /*field*/) { cells.emplace_back(name); });
  write(CsvLine(cells));
  ForEachSliceRow(trace, progress, [&](const SliceRow& row) {
    cells.clear();
    SliceRow::Columns(
        row, [&](const char* /*name*/, const auto& field) { cells.push_back(CellText(field)); });
    write(CsvLine(cells));
  });
}

bool IsSliceCsv(std::string_view head) { return FindSliceHeader(head).has_value(); }

void ReadSliceCsv(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  builder.source().producer = "Loopscope";
  SliceRowReader reader(builder);
  const CsvHeader layout = FindSliceHeader(bytes.Peek(kHeadBytes)).value_or(CsvHeader());
  const char separator = layout.separator;
  std::vector<std::string_view> known;
  const SliceRow example;
  SliceRow::Columns(example, [&](const char* name, const auto&) { known.emplace_back(name); });
  std::vector<std::string> header;
  ReadCsv(bytes, layout, known, progress, [&](std::vector<std::string>& cells) {
    if (header.empty()) {
      header = cells;
    } else if (cells.size() < header.size()) {
      builder.Note(ProblemKind::kCutShort, 1, "a row lacks cells");
    } else {
      SliceRow row;
      SliceRow::Columns(row, [&](const char* name, auto& field) {
        if (const auto column = std::ranges::find(header, name); column != header.end())
          ReadCell(cells[column - header.begin()], separator, field);
      });
      if (row.start_ns &&
          HasLostDigits(cells[std::ranges::find(header, "start_ns") - header.begin()],
                        *row.start_ns))
        builder.Note(ProblemKind::kRoundedStarts);
      // A spreadsheet's sum of the durations has a label, or nothing else.
      const bool is_bare = row.duration_ns && row.name.empty() && row.kind.empty();
      if (!row.id && !row.start_ns && (is_bare || std::ranges::any_of(cells, IsTotalLabel)))
        return builder.Note(ProblemKind::kTotalRows);
      if (row.id || row.start_ns || row.duration_ns) return reader.Add(row);
      builder.Note(ProblemKind::kUnreadable, 1, "a row has neither an id nor a time");
    }
  });
  reader.Finish();
}

}  // namespace loopscope::inline formats
