#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/byte_source.h"
#include "support/progress.h"

namespace loopscope {

/// A comma, or what a spreadsheet has put in its place.
char CsvSeparator(std::string_view head);

/// Calls `visit` with the cells of each row, the header first.
void ReadCsv(ByteSource& bytes, const Progress& progress,
             const std::function<void(std::vector<std::string>&)>& visit);

/// Text that a spreadsheet would run as a formula gets an apostrophe, which `ReadCsv` removes.
std::string GuardedCell(std::string_view text);
/// A row of guarded cells, with its line end.
std::string CsvLine(std::span<const std::string> cells);

}  // namespace loopscope
