#pragma once

#include <QSortFilterProxyModel>

#include "document/document.h"
#include "summary/summary_model.h"
#include "theme/item_views.h"

namespace loopscope {

/// A sortable table with a row for each name, of the selected range or else of the whole trace. Of
/// a whole run it has only the timed repeats, as compiling would dwarf the rest.
class SummaryView : public theme::Hinted<QTreeView> {
  Q_OBJECT

 public:
  explicit SummaryView(Document& document);

 Q_SIGNALS:
  void ScopeChanged(const QString& title, bool is_range);

 private:
  void Summarise();
  void MarkSelectedRow();
  void ShowSelection();

  Document& document_;
  SummaryModel model_;
  QSortFilterProxyModel sorted_;
  std::optional<Region> region_;
  bool updating_ = false;
};

}  // namespace loopscope
