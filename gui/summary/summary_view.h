#pragma once

#include <QSortFilterProxyModel>

#include "document/document.h"
#include "summary/summary_model.h"
#include "theme/item_views.h"

namespace loopscope {

/// A sortable table of the timed repeats, a row for each name. Compiling and untimed runs are
/// left out, as they would dwarf the rest.
class SummaryView : public theme::Hinted<QTreeView> {
  Q_OBJECT

 public:
  explicit SummaryView(Document& document);

 private:
  void ShowRecord();
  void ShowSelection();

  Document& document_;
  SummaryModel model_;
  QSortFilterProxyModel sorted_;
  bool updating_ = false;
};

}  // namespace loopscope
