#include "summary/summary_view.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <algorithm>

#include "document/qt_text.h"

namespace loopscope {

SummaryView::SummaryView(Document& document) : document_(document) {
  sorted_.setSourceModel(&model_);
  sorted_.setSortRole(SummaryModel::kSortRole);
  sorted_.setSortCaseSensitivity(Qt::CaseInsensitive);
  setObjectName("summary");
  setAccessibleName(tr("Summary"));
  setModel(&sorted_);
  setRootIsDecorated(false);
  setSelectionMode(ExtendedSelection);
  setSortingEnabled(true);
  sortByColumn(SummaryModel::kSelf, Qt::DescendingOrder);

  const int digit = fontMetrics().horizontalAdvance(u'0');
  header()->setDefaultSectionSize(11 * digit);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(SummaryModel::kName, QHeaderView::Stretch);
  SetHint(tr("The total time of each name appears here, for a trace, a run or a selected range."));

  const auto pick = [this] {
    const QModelIndexList rows = selectionModel()->selectedRows();
    if (!updating_ && rows.size() == 1)
      document_.SelectName(model_.rows()[sorted_.mapToSource(rows[0]).row()].name);
  };
  const auto go_to_longest = [this] {
    if (!currentIndex().isValid()) return;
    const SliceId longest = model_.rows()[sorted_.mapToSource(currentIndex()).row()].longest;
    if (longest != kNoSlice) document_.SelectSlice(longest);
  };
  AddMenuAction(tr("Select the &Longest"), {}, go_to_longest);
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, pick);
  connect(this, &QTreeView::clicked, this, pick);
  connect(this, &QTreeView::activated, this, go_to_longest);
  connect(&document, &Document::RecordChanged, this, [this] {
    const QScopedValueRollback guard(updating_, true);
    model_.SetRows({});
    Summarise();
  });
  connect(&document, &Document::SelectionChanged, this, &SummaryView::ShowSelection);
}

void SummaryView::Summarise() {
  region_ = document_.selection().region;
  document_.queries().Start(this, [this, region = region_,
                                   record = document_.shared_record()](const Progress&) {
    Summary summary(GroupBy::kName);
    if (region) {
      summary.AddRegion(record->trace, *region);
    } else {
      summary.Add(record->trace,
                  [&](SliceId slice) { return !record->run || IsInStep(record->trace, slice); });
    }
    return [this, region, rows = summary.Rows()] {
      const QScopedValueRollback guard(updating_, true);
      model_.SetRows(rows);
      scrollToTop();
      MarkSelectedRow();
      Q_EMIT ScopeChanged(region
                              ? tr("Summary of %1").arg(DurationText(region->end - region->begin))
                              : tr("Summary"),
                          region.has_value());
    };
  });
}

void SummaryView::ShowSelection() {
  if (document_.selection().region != region_) Summarise();
  MarkSelectedRow();
}

// Marks the row of the selected slice, or of the lit slices if they all have one name.
void SummaryView::MarkSelectedRow() {
  if (document_.trace().size() == 0) return;  // A table's rows have no slices to follow.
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
  selectionModel()->setCurrentIndex(
      sorted_.mapFromSource(model_.index(static_cast<int>(row - rows.begin()), 0)),
      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

}  // namespace loopscope

#include "moc_summary_view.cpp"
