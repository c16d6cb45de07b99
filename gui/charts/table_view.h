#pragma once

#include <QTreeWidget>

#include "document/document.h"
#include "report/table.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// Shows a table of a report. Choosing a row selects what is behind it.
class TableView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  TableView(Document& document, const char* name);

  /// Columns that are empty are hidden. A table without depth can be sorted.
  void Show(report::Table table);
  /// Makes it as tall as its rows, within these limits.
  void FitHeight(int most_rows, int least_rows = 1);
  /// Without selecting what is behind it.
  void MarkRow(size_t row);

 Q_SIGNALS:
  /// An index into the table's rows.
  void RowChosen(size_t row);

 private:
  class Row;

  void FitColumns();

  report::Table table_;
  std::vector<size_t> columns_;               // The table's columns that have a title.
  std::map<size_t, QTreeWidgetItem*> items_;  // By row.
  std::vector<int> widths_;                   // That each column would need.
  bool is_filling_ = false;
};

}  // namespace loopscope::gui
