#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/busy_time.h"
#include "report/value.h"

namespace loopscope::report {

/// What is selected when a person chooses a row or a finding.
struct SelectionTarget {
  SliceId slice = kNoSlice;      ///< To select, and to zoom to unless there is a span.
  std::optional<TimeSpan> span;  ///< Such as a gap or a step.
  /// Finds all the slices behind the row, in order of id. It may scan the trace, and may be called
  /// only while the analysis that the table was made from exists.
  std::function<std::vector<SliceId>()> slices;
  FrameId frame = kNoFrame;

  bool empty() const { return slice == kNoSlice && !span && !slices && frame == kNoFrame; }
};

/// It lights these slices, which may be in any order.
SelectionTarget TargetOfSlices(std::vector<SliceId> slices);

/// A value with its key for programs, its title for people, or both.
///
/// A key with dots, such as "steady.count", makes nested objects in JSON. A key that ends in "[]"
/// adds to a list. The key "." makes the value stand for its whole row.
struct Field {
  Field(const char* key, Message title, Value value)
      : key(key), title(std::move(title)), value(std::move(value)) {}
  Field(std::string key, Value value) : key(std::move(key)), value(std::move(value)) {}
  Field(const char* key, Value value) : key(key), value(std::move(value)) {}
  Field(Message title, Value value) : title(std::move(title)), value(std::move(value)) {}

  std::string key;
  Message title;
  Value value;
};
using Fields = std::vector<Field>;

Fields operator+(Fields first, const Fields& second);
/// The fields with `prefix` and a dot before each key.
Fields Under(std::string_view prefix, Fields fields);

/// Who gets a row. People get subtotals and only the top of a long list; programs get every item.
enum class Audience : uint8_t { kAll, kPeople, kPrograms };

/// How many rows of a long list each audience gets.
struct RowLimit {
  size_t for_people = SIZE_MAX;
  size_t for_programs = SIZE_MAX;  ///< It is never the smaller.

  Audience AudienceOf(size_t row) const {
    return row < for_people ? Audience::kAll : Audience::kPrograms;
  }
};

struct Row {
  SelectionTarget target;
  int depth = 0;  ///< It is a part of the last row with less.
  Audience audience = Audience::kAll;
  std::string key;           ///< Its name in a table that `is_object`.
  std::vector<Value> cells;  ///< By column. Those that it lacks at the end are empty.

  const Value& operator[](size_t column) const;
};

struct Column {
  std::string key;
  Message title;
};

struct Table {
  enum class Layout : uint8_t {
    kCompact,     ///< Printed without its empty columns, and with long texts cut.
    kWhole,       ///< Printed as it is.
    kPairs,       ///< The same, without a header.
    kParagraphs,  ///< Each row is its first cell, a colon, and the others as sentences.
  };

  std::string key;  ///< Empty if programs do not get it.
  Message title;
  Message when_empty;
  Layout layout = Layout::kCompact;
  bool is_object = false;    ///< In JSON it is an object with a member for each row, not a list.
  std::string children_key;  ///< If set, JSON nests each row under the one that it is a part of.
  std::string indented_key;  ///< The column that shows depth, if that is not the first.
  std::vector<Column> columns;
  std::vector<Row> rows;

  /// A column is made when a row first has its field, after the column of the field before.
  void Add(Fields fields, Row row = {});
  void Append(const Table& other);
  /// People no longer see the column with this title.
  void HideColumn(const Message& title);

  /// An empty value if no column has the key.
  const Value& At(const Row& row, std::string_view key) const;
  /// Whether people are shown any row.
  bool has_shown_rows() const;
  /// The columns that have a title and, if the layout is compact, text in some row.
  std::vector<size_t> ShownColumns() const;
  bool IsNumeric(size_t column) const;
};

}  // namespace loopscope::report
