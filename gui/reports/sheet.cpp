#include "reports/sheet.h"

#include <algorithm>

#include "document/qt_text.h"
#include "support/markdown.h"

namespace loopscope::gui {

namespace {

// Of a C++ function. Other names that end in brackets have a space before them, or no types inside.
std::string_view WithoutParameters(std::string_view name) {
  int depth = 0;
  for (size_t at = name.size(); name.ends_with(')') && --at > 0;) {
    depth += name[at] == ')' ? 1 : (name[at] == '(' ? -1 : 0);
    if (depth > 0) continue;
    const bool has_types = name.find_first_of("*<", at) != name.npos ||
                           name.find("::", at) != name.npos || name[at - 1] == '>';
    return has_types && name[at - 1] != ' ' ? name.substr(0, at) : name;
  }
  return name;
}

}  // namespace

SheetCell SheetCell::Name(std::string_view name) {
  if (name.starts_with("void ")) name.remove_prefix(std::string_view("void ").size());
  name = WithoutParameters(name);
  return ToQt(name)
      .remove(QStringLiteral("at::native::"))
      .remove(QStringLiteral("(anonymous namespace)::"));
}

SheetCell SheetCell::Time(double ns) {
  return {(ns < 0 ? QStringLiteral("−") : QString()) + DurationText(std::abs(ns)), ns};
}

SheetCell SheetCell::Change(double ns) {
  return {(ns > 0 ? QStringLiteral("+") : QString()) + Time(ns).text, ns};
}

SheetCell SheetCell::Count(double count) {
  constexpr double kMany = 100;
  return {QString::number(count, 'f',
                          count >= kMany || count == std::round(count) ? 0 : (count < 1 ? 2 : 1)),
          count};
}

SheetCell SheetCell::Bytes(int64_t bytes) {
  return {ToQt(FormatBytes(static_cast<double>(bytes))), static_cast<double>(bytes)};
}

SheetCell SheetCell::Rate(double bytes_per_second) {
  return {ToQt(FormatQuantity(bytes_per_second, "B/s")), bytes_per_second};
}

SheetCell SheetCell::Fraction(double fraction) {
  SheetCell cell(ShareText(fraction), fraction);
  cell.is_share = true;
  return cell;
}

bool Sheet::Uses(size_t column) const {
  return std::ranges::any_of(rows, [column](const SheetRow& row) {
    return column < row.cells.size() && !row.cells[column].text.isEmpty();
  });
}

std::string Sheet::Alignment() const {
  std::string alignment(header.size(), 'l');
  for (const SheetRow& row : rows) {
    for (size_t column = 0; column < row.cells.size(); ++column) {
      if (row.cells[column].number) alignment[column] = 'r';
    }
  }
  return alignment;
}

Sheet Sheet::ForPrint() const {
  constexpr qsizetype kLongestText = 64;
  Sheet printed{title, {}, std::vector<SheetRow>(rows.size()), when_empty};
  for (size_t column = 0; std::cmp_less(column, header.size()); ++column) {
    const auto cell_of = [column](const SheetRow& row) {
      return column < row.cells.size() ? row.cells[column] : SheetCell();
    };
    if (!Uses(column)) continue;
    printed.header << header[static_cast<qsizetype>(column)];
    for (size_t row = 0; row < rows.size(); ++row) {
      SheetCell& cell = printed.rows[row].cells.emplace_back(cell_of(rows[row]));
      // Both ends tell: a Python frame's function is last, and so is the later of two kernels.
      if (cell.text.size() > kLongestText)
        cell.text =
            cell.text.first(kLongestText * 5 / 8) + u'…' + cell.text.last(kLongestText * 3 / 8 - 1);
      if (column == 0) cell.text.prepend(QString(qsizetype{2} * rows[row].depth, QChar::Nbsp));
    }
  }
  return printed;
}

QString Sheet::Markdown() const {
  const Sheet printed = ForPrint();
  std::vector<std::vector<std::string>> texts(1);
  for (const QString& name : printed.header) texts[0].push_back(name.toStdString());
  for (const SheetRow& row : printed.rows) {
    texts.emplace_back();
    for (const SheetCell& cell : row.cells) texts.back().push_back(cell.text.toStdString());
  }
  return ToQt(MarkdownTable(printed.Alignment(), texts));
}

}  // namespace loopscope::gui
