#pragma once

#include <QSortFilterProxyModel>

#include "document/document.h"
#include "theme/item_views.h"
#include "views/summary/summary_model.h"

namespace loopscope::gui {

/// A sortable table of totals, of the selected range or else of the tracks that are shown.
class SummaryView : public theme::Hinted<QTreeView> {
  Q_OBJECT

 public:
  explicit SummaryView(Document& document);

  void SetGroupBy(GroupBy group_by);
  /// Keeps the rows whose name contains `text`.
  void SetFilter(const QString& text) { sorted_.setFilterFixedString(text); }
  bool lacks_shapes() const {
    return group_by_ == GroupBy::kShape && isColumnHidden(SummaryModel::kShape);
  }

 Q_SIGNALS:
  void ScopeChanged(const QString& title, bool is_range);
  void RowChanged(const std::optional<loopscope::SummaryRow>& row, loopscope::GroupBy group_by);

 private:
  void FitNames();
  void Summarise();
  void ShowRows(std::vector<SummaryRow> rows);
  void Pick();
  void MarkSelectedRow();
  std::optional<SummaryRow> CurrentRow() const;

  Document& document_;
  SummaryModel model_;
  QSortFilterProxyModel sorted_;
  GroupBy group_by_ = GroupBy::kName;
  bool updating_ = false;
  Task task_{document_.queries()};
};

}  // namespace loopscope::gui
