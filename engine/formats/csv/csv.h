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

/// A comma, or what a spreadsheet has put in its place.
char CsvSeparator(ByteSource& bytes);

/// A number as a spreadsheet shows it, without grouping and with a decimal point. Where the
/// separator is not a comma, a comma is the decimal mark.
std::string PlainNumber(std::string cell, char separator);
/// Also from "2.0" or "1.2E+06". Where the separator is not a comma, "22.000" is 22,000.
std::optional<int64_t> WholeNumber(const std::string& cell, char separator);

/// Calls `visit` with the cells of each row that is not blank. The header is first, and trimmed.
void ReadCsv(ByteSource& bytes, const Progress& progress,
             const std::function<void(std::vector<std::string>&)>& visit);

/// Text that a spreadsheet would run as a formula gets an apostrophe, which `ReadCsv` removes.
std::string GuardedCell(std::string_view text);
/// A row of guarded cells, with its line end.
std::string CsvLine(std::span<const std::string> cells);

}  // namespace loopscope::inline formats
