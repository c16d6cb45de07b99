#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// A table whose columns are functions of the row. Nothing is copied out of a trace, and nothing is
// worked out for a column until someone reads it. SQL and Arrow both read tables in this form.

namespace loopscope::query {

using Integers = std::function<std::optional<int64_t>(size_t row)>;
using Reals = std::function<std::optional<double>(size_t row)>;
/// Each text lasts until the next call.
using Texts = std::function<std::optional<std::string_view>(size_t row)>;

/// Texts that repeat, each of which has a number. Two numbers may have the same text.
struct Labels {
  static constexpr int32_t kNull = -1;

  size_t count = 0;
  std::function<std::string_view(int32_t label)> text_of;  ///< It lasts as long as this does.
  std::function<int32_t(size_t row)> label_of;

  static Labels Of(std::vector<std::string> texts, std::function<int32_t(size_t row)> label_of) {
    const auto kept = std::make_shared<const std::vector<std::string>>(std::move(texts));
    return {kept->size(), [kept](int32_t label) -> std::string_view { return (*kept)[label]; },
            std::move(label_of)};
  }
  std::optional<std::string_view> operator()(size_t row) const {
    const int32_t label = label_of(row);
    return label != kNull ? std::optional(text_of(label)) : std::nullopt;
  }
};

using Values = std::variant<Integers, Reals, Texts, Labels>;
/// In the order of `Values`.
enum class ColumnType : uint8_t { kIntegers, kReals, kTexts, kLabels };

struct Column {
  /// `make` returns one of the alternatives of `Values`.
  template <class Make>
  Column(std::string title, Make make)
      : name(std::move(title)),
        type(static_cast<ColumnType>(Values(decltype(make())()).index())),
        values(std::move(make)) {}

  std::string name;
  ColumnType type;
  /// It may take long, and may be called on any thread. Each result is for one thread.
  std::function<Values()> values;
};

struct Table {
  std::string name;
  std::function<size_t()> rows;
  std::vector<Column> columns;  ///< One that is called "id" must be the number of the row.
};

}  // namespace loopscope::query
