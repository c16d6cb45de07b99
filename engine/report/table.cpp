#include "report/table.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::report {
namespace {

bool IsShown(const Row& row) { return row.audience != Audience::kPrograms; }

}  // namespace

SelectionTarget TargetOfSlices(std::vector<SliceId> slices) {
  if (slices.empty()) return {};
  if (!std::ranges::is_sorted(slices)) std::ranges::sort(slices);
  // Tables are copied, and a list may have millions of slices.
  auto shared = std::make_shared<const std::vector<SliceId>>(std::move(slices));
  return {.slice = shared->front(), .slices = [shared] { return *shared; }};
}

Fields operator+(Fields first, const Fields& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Fields Under(std::string_view prefix, Fields fields) {
  for (Field& field : fields) {
    if (!field.key.empty()) field.key = fmt::format("{}.{}", prefix, field.key);
  }
  return fields;
}

const Value& Row::operator[](size_t column) const {
  static const Value kEmpty;
  return column < cells.size() ? cells[column] : kEmpty;
}

void Table::Add(Fields fields, Row row) {
  rows.push_back(std::move(row));
  rows.back().cells.resize(columns.size());
  size_t next = 0;
  for (Field& field : fields) {
    const auto is_its_column = [&](const Column& column) {
      return column.key == field.key && column.title == field.title;
    };
    // Rows nearly always list their fields in the same order.
    if (next == columns.size() || !is_its_column(columns[next])) {
      if (const auto found = std::ranges::find_if(columns, is_its_column); found != columns.end()) {
        next = found - columns.begin();
      } else {
        const auto at = static_cast<ptrdiff_t>(next);
        columns.insert(columns.begin() + at, {field.key, field.title});
        for (Row& one : rows) one.cells.emplace(one.cells.begin() + at);
      }
    }
    rows.back().cells[next++] = std::move(field.value);
  }
}

void Table::Append(const Table& other) {
  for (const Row& row : other.rows) {
    Fields fields;
    for (size_t index = 0; const Column& column : other.columns)
      fields.emplace_back(column.key.c_str(), column.title, row[index++]);
    Add(std::move(fields), {row.target, row.depth, row.audience, row.key});
  }
}

void Table::HideColumn(const Message& title) {
  for (Column& column : columns) {
    if (column.title == title) column.title = {};
  }
}

const Value& Table::At(const Row& row, std::string_view key) const {
  return row[std::ranges::find(columns, key, &Column::key) - columns.begin()];
}

bool Table::has_shown_rows() const {
  return std::ranges::any_of(rows, IsShown) &&
         std::ranges::any_of(columns, [](const Column& column) { return !column.title.empty(); });
}

std::vector<size_t> Table::ShownColumns() const {
  std::vector<size_t> shown;
  for (size_t column = 0; column < columns.size(); ++column) {
    const auto has_text = [column](const Row& row) {
      return IsShown(row) && !row[column].text().empty();
    };
    if (!columns[column].title.empty() &&
        (layout != Layout::kCompact || std::ranges::any_of(rows, has_text)))
      shown.push_back(column);
  }
  return shown;
}

bool Table::IsNumeric(size_t column) const {
  return std::ranges::any_of(
      rows, [column](const Row& row) { return IsShown(row) && row[column].is_numeric(); });
}

}  // namespace loopscope::report
