#pragma once

#include <QSortFilterProxyModel>

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// A report that has no start times, with the rows and columns that its file has.
class ImportedTableView : public theme::Hinted<QTreeView> {
  Q_OBJECT

 public:
  explicit ImportedTableView(const Document& document);

 private:
  class Model;

  Model* model_;
  QSortFilterProxyModel sorted_;
};

}  // namespace loopscope::gui
