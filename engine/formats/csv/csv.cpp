#include "formats/csv/csv.h"

#include <csv.h>

#include <cmath>
#include <memory>

#include "formats/limits.h"
#include "support/regex.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

bool NeedsGuard(std::string_view text) {
  const size_t first = text.find_first_not_of('\'');
  return first != text.npos && std::string_view("=+-@\t\r").find(text[first]) != text.npos &&
         !ParseNumber(text.substr(first));
}

// What is left of a column's name without the things that people change.
std::string ColumnKey(std::string_view name) {
  std::string key = Lowered(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '"'; });
  return key;
}

void RespellHeader(std::vector<std::string>& cells, std::span<const std::string_view> known) {
  for (std::string& cell : cells) {
    const auto name = std::ranges::find(known, ColumnKey(cell), ColumnKey);
    cell = name != known.end() ? std::string(*name) : Trimmed(cell);
  }
}

// A line that only sets rows apart, or ends a block of Markdown.
bool IsRule(std::string_view line) {
  return line.size() >= 3 && line.find_first_not_of("-=`") == line.npos;
}

bool HasColumns(std::string_view line, char separator,
                std::initializer_list<std::string_view> columns) {
  const std::string cells = separator + ColumnKey(line) + separator;
  return std::ranges::all_of(columns, [&](std::string_view column) {
    return cells.find(separator + ColumnKey(column) + separator) != std::string::npos;
  });
}

}  // namespace

std::optional<CsvHeader> FindCsvHeader(std::string_view head,
                                       std::initializer_list<std::string_view> columns,
                                       int most_rows_before) {
  size_t offset = head.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (int row = 0; row <= most_rows_before; ++row) {
    offset = head.find_first_not_of("\r\n", offset);
    if (offset == head.npos) break;
    const std::string_view line = head.substr(offset, head.find_first_of("\r\n", offset) - offset);
    for (const char separator : {',', ';', '\t', '|'}) {
      if (HasColumns(line, separator, columns)) return CsvHeader{offset, separator};
    }
    offset += line.size();
  }
  return std::nullopt;
}

std::string Trimmed(const std::string& cell) {
  const size_t first = cell.find_first_not_of(' ');
  return first == cell.npos ? "" : cell.substr(first, cell.find_last_not_of(' ') - first + 1);
}

bool IsTotalLabel(std::string_view cell) {
  static const RE2 label(R"((?i) *(grand |sub)?totals?:? *)");
  return RE2::FullMatch(ForRe2(cell), label);
}

std::string PlainNumber(std::string cell, char separator) {
  static const RE2 spaces(R"(\p{Zs})");
  RE2::GlobalReplace(&cell, spaces, "");
  if (cell.find(',') == cell.npos) return cell;
  const bool comma_groups =
      separator == ',' || (cell.rfind('.') != cell.npos && cell.rfind('.') > cell.rfind(','));
  std::erase(cell, comma_groups ? ',' : '.');
  std::ranges::replace(cell, ',', '.');
  return cell;
}

std::optional<int64_t> WholeNumber(const std::string& cell, char separator) {
  // Every number of an export is empty or plain, and need not go through the patterns.
  if (cell.empty()) return std::nullopt;
  if (const std::optional<int64_t> exact = ParseInteger(cell)) return exact;
  static const RE2 grouped(R"( *-?[1-9]\d{0,2}(\.\d{3})+ *)");
  std::string plain = PlainNumber(cell, separator);
  if (separator != ',' && RE2::FullMatch(cell, grouped)) std::erase(plain, '.');
  if (const std::optional<int64_t> exact = ParseInteger(plain)) return exact;
  const std::optional<double> real = ParseNumber(plain);
  if (!real || !(std::abs(*real) < 0x1p62)) return std::nullopt;
  return std::llround(*real);
}

bool HasLostDigits(const std::string& cell, int64_t value) {
  constexpr int64_t kLeastThatIsRounded = 100'000'000'000;
  const size_t exponent = cell.find_first_of("Ee");
  if (exponent == cell.npos || value < kLeastThatIsRounded) return false;
  const auto digits =
      std::ranges::count_if(cell.substr(0, exponent), [](char c) { return c >= '0' && c <= '9'; });
  return digits < std::ssize(std::to_string(value));
}

void ReadCsv(ByteSource& bytes, const CsvHeader& header, std::span<const std::string_view> known,
             const Progress& progress,
             const std::function<void(std::vector<std::string>&)>& visit) {
  constexpr size_t kBlockBytes = 1 << 18;
  // Rows are visited between calls, so that no exception passes through the C library.
  std::vector<std::vector<std::string>> rows(1);
  const auto add_cell = [](void* data, size_t size, void* context) {
    std::string_view cell(static_cast<const char*>(data), size);
    if (cell.starts_with('\'') && NeedsGuard(cell)) cell.remove_prefix(1);
    static_cast<decltype(rows)*>(context)->back().emplace_back(cell);
  };
  const auto end_row = [](int /*line_end*/, void* context) {
    static_cast<decltype(rows)*>(context)->emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanup(&parser, csv_free);
  csv_set_delim(&parser, header.separator);
  csv_set_space_func(&parser, [](unsigned char /*c*/) { return 0; });
  csv_set_blk_size(&parser, kBlockBytes);
  bytes.Skip(bytes.Peek(header.offset).size());

  std::vector<std::string> names;  // As the file spells them.
  const auto take = [&](std::vector<std::string>& cells) {
    // The header comes again where files were joined.
    if (cells == names || std::ranges::all_of(cells, &std::string::empty, Trimmed)) return;
    if (cells.size() == 1 && IsRule(cells[0])) return;
    if (names.empty()) {
      names = cells;
      RespellHeader(cells, known);
    }
    visit(cells);
  };
  size_t row_bytes = 0;
  for (bool ended = false; !ended;) {
    const std::string_view block = bytes.Peek(kBlockBytes);
    ended = block.empty();
    if (ended) {
      csv_fini(&parser, add_cell, end_row, &rows);
    } else {
      csv_parse(&parser, block.data(), block.size(), add_cell, end_row, &rows);
    }
    row_bytes = rows.size() > 1 ? 0 : row_bytes + block.size();
    if (row_bytes > kMaxEventBytes)
      throw InputError("a row has more than {}, which is the limit", FormatBytes(kMaxEventBytes));
    bytes.Skip(block.size());
    std::for_each(rows.begin(), rows.end() - 1, take);
    rows.erase(rows.begin(), rows.end() - 1);
    progress.ReportRead(bytes.fraction_read());
  }
}

std::string GuardedCell(std::string_view text) {
  return std::string(NeedsGuard(text) ? "'" : "").append(text);
}

std::string CsvLine(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& text : cells) {
    if (&text != cells.data()) line += ',';
    const std::string cell = GuardedCell(text);
    if (cell.find_first_of(",;\"\t\r\n") == cell.npos) {
      line += cell;
      continue;
    }
    const size_t start = line.size();
    line.resize(start + csv_write(nullptr, 0, cell.data(), cell.size()));
    csv_write(&line[start], line.size() - start, cell.data(), cell.size());
  }
  return line += '\n';
}

}  // namespace loopscope::inline formats
