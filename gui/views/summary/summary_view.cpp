#include "views/summary/summary_view.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <algorithm>

#include "document/qt_text.h"
#include "views/summary/durations_view.h"

namespace loopscope::gui {

SummaryView::SummaryView(Document& document) : document_(document) {
  sorted_.setSourceModel(&model_);
  sorted_.setSortRole(SummaryModel::kSortRole);
  sorted_.setFilterRole(theme::kFullTextRole);
  sorted_.setSortCaseSensitivity(Qt::CaseInsensitive);
  sorted_.setFilterCaseSensitivity(Qt::CaseInsensitive);
  setObjectName("summary");
  setAccessibleName(tr("Summary"));
  setModel(&sorted_);
  setRootIsDecorated(false);
  setSelectionMode(ExtendedSelection);
  setSortingEnabled(true);
  sortByColumn(SummaryModel::kSelf, Qt::DescendingOrder);

  const int digit = fontMetrics().horizontalAdvance(u'0');
  header()->setDefaultSectionSize(17 * digit / 2);
  header()->setStretchLastSection(false);
  header()->moveSection(SummaryModel::kShape, 1);
  header()->moveSection(header()->visualIndex(SummaryModel::kSide), 2);
  for (const int column : {SummaryModel::kMin, SummaryModel::kMax})
    header()->moveSection(header()->visualIndex(column), SummaryModel::kColumnCount - 1);
  for (const int column : {SummaryModel::kCount, SummaryModel::kSide})
    header()->resizeSection(column, 7 * digit);
  SetHint(tr("The total time of each name appears here, for a trace, a run or a selected range."));
  OnResize([this] { FitNames(); });
  ShowRows({});

  const auto go_to_longest = [this] {
    if (const std::optional<SummaryRow> row = CurrentRow(); row && row->longest != kNoSlice)
      document_.selection().SelectSlice(row->longest);
  };
  AddMenuAction(tr("Select the &Longest"), {}, go_to_longest);
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &SummaryView::Pick);
  connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
          [this] { Q_EMIT RowChanged(CurrentRow(), group_by_); });
  connect(this, &QTreeView::clicked, this, &SummaryView::Pick);
  connect(this, &QTreeView::activated, this, go_to_longest);
  connect(&document, &Document::RecordChanged, this, [this] { SetGroupBy(group_by_); });
  connect(&document.selection(), &SelectionModel::ScopeChanged, this, &SummaryView::Summarise);
  connect(&document.selection(), &SelectionModel::Changed, this, &SummaryView::MarkSelectedRow);
}

// Names get the room that the numbers leave, or else the last columns are scrolled to.
void SummaryView::FitNames() {
  const int least = 32 * fontMetrics().horizontalAdvance(u'0');
  const int numbers =
      header()->length() - columnWidth(SummaryModel::kName) - columnWidth(SummaryModel::kShape);
  const int room = viewport()->width() - numbers;
  const bool has_shapes = !isColumnHidden(SummaryModel::kShape);
  setColumnWidth(SummaryModel::kName, std::max(least, has_shapes ? room / 2 : room));
  if (has_shapes) setColumnWidth(SummaryModel::kShape, std::max(least / 2, room / 2));
}

void SummaryView::SetGroupBy(GroupBy group_by) {
  group_by_ = group_by;
  ShowRows({});
  Summarise();
}

std::optional<SummaryRow> SummaryView::CurrentRow() const {
  if (!currentIndex().isValid()) return std::nullopt;
  return model_.rows()[sorted_.mapToSource(currentIndex()).row()];
}

void SummaryView::Pick() {
  const QModelIndexList rows = selectionModel()->selectedRows();
  if (updating_ || rows.size() != 1) return;
  const QScopedValueRollback guard(updating_, true);
  const SummaryRow& row = model_.rows()[sorted_.mapToSource(rows[0]).row()];
  if (group_by_ == GroupBy::kName &&
      std::ranges::count(model_.rows(), row.name, &SummaryRow::name) == 1)
    return document_.selection().SelectName(row.name);
  document_.selection().Follow({.slices = [row, group_by = group_by_, &record = document_.record(),
                                           scope = document_.selection().scope()] {
    return SlicesOfRow(record.trace, group_by, row, SummaryFilter(record, scope));
  }});
}

void SummaryView::Summarise() {
  task_.Start([this, scope = document_.selection().scope(), group_by = group_by_,
               record = document_.snapshot().shared_record()](const Progress&) {
    const TimeSpan range = RangeOf(scope);
    Summary summary(group_by, true);
    if (scope && range != kAllTime) {
      summary.AddRegion(record->trace, *scope);
    } else {
      summary.Add(record->trace, SummaryFilter(*record, scope));
    }
    return [this, range, is_filtered = scope.has_value(), rows = summary.Rows()] {
      ShowRows(rows);
      QString title = is_filtered ? tr("Summary of Shown Tracks") : tr("Summary");
      if (range != kAllTime) title = tr("Summary of %1").arg(DurationText(range.length()));
      Q_EMIT ScopeChanged(title, range != kAllTime);
    };
  });
}

void SummaryView::ShowRows(std::vector<SummaryRow> rows) {
  {
    const QScopedValueRollback guard(updating_, true);
    model_.SetRows(std::move(rows));
  }
  setColumnHidden(SummaryModel::kShape,
                  std::ranges::all_of(model_.rows(), &std::string::empty, &SummaryRow::shape));
  setColumnHidden(SummaryModel::kGpu, std::ranges::count(model_.rows(), 0, &SummaryRow::gpu_ns) ==
                                          std::ssize(model_.rows()));
  setColumnHidden(SummaryModel::kSide,
                  std::ranges::none_of(model_.rows(), &SummaryRow::is_on_device));
  FitNames();
  scrollToTop();
  Q_EMIT RowChanged(std::nullopt, group_by_);
  MarkSelectedRow();
}

// Marks the row of the selected slice, or of the lit slices if they all have one name.
void SummaryView::MarkSelectedRow() {
  // A table's rows have no slices to follow, and the histogram beside this is of the marked row.
  const QWidget* focus = window()->focusWidget();
  if (updating_ || document_.trace().size() == 0 ||
      (focus != nullptr && focus->objectName() == u"insides"))
    return;
  const QScopedValueRollback guard(updating_, true);
  const Trace& trace = document_.record().trace;
  const Selection& selection = document_.selection().current();
  if (selection.slice == kNoSlice && group_by_ != GroupBy::kName) return;
  SliceId named = selection.slice;
  const auto like_first = [&](SliceId slice) {
    return trace.slices.name[slice] == trace.slices.name[selection.lit.front()];
  };
  if (named == kNoSlice && !selection.lit.empty() && std::ranges::all_of(selection.lit, like_first))
    named = selection.lit.front();

  const std::vector<SummaryRow>& rows = model_.rows();
  auto row = rows.end();
  if (named != kNoSlice) {
    const auto [name, shape] = RowKeyOf(trace, group_by_, named);
    const bool is_on_device = trace.IsOfDevice(named);
    row = std::ranges::find(rows, std::tie(name, shape, is_on_device), [](const SummaryRow& one) {
      return std::tie(one.name, one.shape, one.is_on_device);
    });
  }
  selectionModel()->setCurrentIndex(
      sorted_.mapFromSource(model_.index(static_cast<int>(row - rows.begin()), 0)),
      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

}  // namespace loopscope::gui

#include "moc_summary_view.cpp"
