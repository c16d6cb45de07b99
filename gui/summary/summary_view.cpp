#include "summary/summary_view.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <algorithm>

namespace loopscope {

SummaryView::SummaryView(Document& document) : document_(document) {
  sorted_.setSourceModel(&model_);
  sorted_.setSortRole(SummaryModel::kSortRole);
  sorted_.setSortCaseSensitivity(Qt::CaseInsensitive);
  setObjectName("summary");
  setAccessibleName(tr("Summary"));
  setModel(&sorted_);
  setRootIsDecorated(false);
  setSortingEnabled(true);
  sortByColumn(SummaryModel::kSelf, Qt::DescendingOrder);

  const int digit = fontMetrics().horizontalAdvance(u'0');
  header()->setDefaultSectionSize(11 * digit);
  header()->resizeSection(SummaryModel::kName, 28 * digit);
  SetHint(tr("After a run, each kernel's total appears here."));

  const auto pick = [this](const QModelIndex& index) {
    if (!updating_ && index.isValid())
      document_.SelectName(model_.rows()[sorted_.mapToSource(index).row()].name);
  };
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [pick](const QItemSelection& selected) { pick(selected.indexes().value(0)); });
  connect(this, &QTreeView::clicked, this, pick);
  connect(&document, &Document::RecordChanged, this, &SummaryView::ShowRecord);
  connect(&document, &Document::SelectionChanged, this, &SummaryView::ShowSelection);
}

void SummaryView::ShowRecord() {
  const QScopedValueRollback guard(updating_, true);
  const Trace& trace = document_.record().trace;
  Summary summary(GroupBy::kName);
  summary.Add(trace, [&](SliceId slice) { return IsInStep(trace, slice); });
  model_.SetRows(summary.Rows());
}

// Marks the row of the selected slice, or of the lit slices if they all have one name.
void SummaryView::ShowSelection() {
  const QScopedValueRollback guard(updating_, true);
  const Trace& trace = document_.record().trace;
  const Selection& selection = document_.selection();
  SliceId named = selection.slice;
  const auto like_first = [&](SliceId slice) {
    return trace.slices.name[slice] == trace.slices.name[selection.lit.front()];
  };
  if (named == kNoSlice && !selection.lit.empty() && std::ranges::all_of(selection.lit, like_first))
    named = selection.lit.front();

  const std::vector<SummaryRow>& rows = model_.rows();
  const auto row = named == kNoSlice
                       ? rows.end()
                       : std::ranges::find(rows, trace.Name(named), &SummaryRow::name);
  setCurrentIndex(sorted_.mapFromSource(model_.index(static_cast<int>(row - rows.begin()), 0)));
}

}  // namespace loopscope

#include "moc_summary_view.cpp"
