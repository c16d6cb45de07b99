#pragma once

#include <QTreeWidget>

#include "document/document.h"
#include "reports/sheet.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// A sheet as a table. Choosing a row follows its lead.
class SheetView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  SheetView(Document& document, const char* name);

  /// Columns that are empty are hidden. A sheet without depth can be sorted.
  void Show(Sheet sheet);
  /// Makes it as tall as its rows, within these limits.
  void FitHeight(int most_rows, int least_rows = 1);
  /// Without following its lead.
  void MarkRow(size_t row);

 Q_SIGNALS:
  /// An index into the sheet's rows.
  void RowChosen(size_t row);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  class Row;

  void FitColumns();

  Sheet sheet_;
  std::vector<QTreeWidgetItem*> items_;
  std::vector<int> widths_;  // That each column would need.
  bool is_filling_ = false;
};

}  // namespace loopscope::gui
