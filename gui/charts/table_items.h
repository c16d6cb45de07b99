#pragma once

#include <QTreeWidgetItem>

#include "document/qt_text.h"
#include "report/names.h"
#include "report/table.h"

// A report's table as plain items, for the views that decorate or select its rows in their own way.
// They are for a table whose layout is whole, so that every row has the same columns.

namespace loopscope::gui {

/// A name is demangled, and not shortened.
inline QString FullText(const report::Value& value) {
  const auto* text = std::get_if<report::Message>(&value.datum());
  return text != nullptr && value.unit() == report::Unit::kName
             ? ToQt(report::Demangled(text->Text()))
             : ToQt(value.text());
}

inline QStringList TextsOf(const report::Table& table, const report::Row& row) {
  QStringList texts;
  for (const size_t column : table.ShownColumns()) texts << ToQt(row[column].text());
  return texts;
}

/// Aligns the numeric columns of `item` to the right, and returns it.
inline QTreeWidgetItem* AlignLike(const report::Table& table, QTreeWidgetItem* item) {
  for (int index = 0; const size_t column : table.ShownColumns()) {
    if (table.rows[0][column].is_numeric())
      item->setTextAlignment(index, Qt::AlignRight | Qt::AlignVCenter);
    ++index;
  }
  return item;
}

inline QTreeWidgetItem* HeaderItemOf(const report::Table& table) {
  QStringList titles;
  for (const size_t column : table.ShownColumns()) titles << ToQt(table.columns[column].title);
  return AlignLike(table, new QTreeWidgetItem(titles));
}

}  // namespace loopscope::gui
