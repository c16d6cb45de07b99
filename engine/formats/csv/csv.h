#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/byte_source.h"
#include "support/progress.h"

namespace loopscope::inline formats {

/// The row that names a table's columns, and how the file is laid out around it.
struct CsvHeader {
  size_t offset = 0;     ///< After any byte order mark, `sep=` line and title rows.
  char separator = ',';  ///< A comma, or what a spreadsheet has put in its place.
};

/// Finds the first of the file's first rows that has all of these columns. A spreadsheet's user may
/// have changed the letter case of a name, or its spaces and underscores.
std::optional<CsvHeader> FindCsvHeader(std::string_view head,
                                       std::initializer_list<std::string_view> columns,
                                       int most_rows_before = 20);

/// A cell without the spaces around it.
std::string Trimmed(const std::string& cell);

/// Whether a cell is the label that people give a row of totals.
bool IsTotalLabel(std::string_view cell);

/// A number as a spreadsheet shows it, without grouping and with a decimal point. Where the
/// separator is not a comma, a comma is the decimal mark.
std::string PlainNumber(std::string cell, char separator);
/// Also from "2.0" or "1.2E+06". Where the separator is not a comma, "22.000" is 22,000.
std::optional<int64_t> WholeNumber(const std::string& cell, char separator);
/// Whether a spreadsheet has rounded a long number, as Excel does when it saves "2.41367E+15".
bool HasLostDigits(const std::string& cell, int64_t value);

/// Calls `visit` with the cells of each row that is not blank, from the header on. The header is
/// trimmed, and its `known` columns are spelt as they are there. It is left out if it comes again.
void ReadCsv(ByteSource& bytes, const CsvHeader& header, std::span<const std::string_view> known,
             const Progress& progress, const std::function<void(std::vector<std::string>&)>& visit);

/// Text that a spreadsheet would run as a formula gets an apostrophe, which `ReadCsv` removes.
std::string GuardedCell(std::string_view text);
/// A row of guarded cells, with its line end.
std::string CsvLine(std::span<const std::string> cells);

}  // namespace loopscope::inline formats
