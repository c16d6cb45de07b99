#pragma once

#include <QStringList>
#include <optional>
#include <vector>

#include "document/selection_target.h"

// A table of results as the window and the command line both show it.

namespace loopscope::gui {

struct SheetCell {
  enum class Tone : uint8_t { kPlain, kWorse, kBetter };

  SheetCell() = default;
  SheetCell(QString text, std::optional<double> number = {})
      : text(std::move(text)), number(number) {}  // NOLINT(*-explicit-*)

  /// A name from a file, without a kernel's `void`, parameters and usual namespaces.
  static SheetCell Name(std::string_view name);
  static SheetCell Time(double ns);
  static SheetCell Time(int64_t ns) { return Time(static_cast<double>(ns)); }
  /// With its sign.
  static SheetCell Change(double ns);
  /// An average may have a fraction.
  static SheetCell Count(double count);
  static SheetCell Count(int64_t count) { return Count(static_cast<double>(count)); }
  static SheetCell Bytes(int64_t bytes);
  static SheetCell Rate(double bytes_per_second);
  /// It is drawn as a bar too.
  template <class Number>
  static SheetCell Share(Number part, Number whole) {
    return Fraction(whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0);
  }
  static SheetCell Fraction(double fraction);

  QString text;
  std::optional<double> number;  ///< A column that has any is aligned right, and sorted by them.
  bool is_share = false;
  Tone tone = Tone::kPlain;
};

struct SheetRow {
  std::vector<SheetCell> cells;
  SelectionTarget target;
  int depth = 0;  ///< It is a part of the last row with less.
};

struct Sheet {
  QString title;
  QStringList header;
  std::vector<SheetRow> rows;
  QString when_empty;

  void Add(std::vector<SheetCell> cells, SelectionTarget target = {}, int depth = 0) {
    rows.push_back({std::move(cells), std::move(target), depth});
  }
  /// Whether any row has text there.
  bool Uses(size_t column) const;
  /// An 'l' or an 'r' for each column.
  std::string Alignment() const;
  /// The header and the rows, with long texts cut, and without columns that are empty.
  Sheet ForPrint() const;
  QString Markdown() const;
};

}  // namespace loopscope::gui
