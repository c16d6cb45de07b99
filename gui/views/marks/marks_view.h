#pragma once

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// The user's marks. A row leads to its range, a double click edits its note, and Delete removes
/// it.
class MarksView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit MarksView(Document& document);

 private:
  void ShowMarks();
  void SelectCurrent();
  void Rename(QTreeWidgetItem* row);
  void RemoveCurrent();

  Document& document_;
};

}  // namespace loopscope::gui
