#include "views/loops/loop_view.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScopedValueRollback>

#include "code/loop_menu.h"
#include "document/qt_text.h"
#include "report/results/loop_text.h"
#include "report/results/recording_facts.h"
#include "report/results/run_facts.h"
#include "theme/theme.h"

namespace loopscope::gui {

LoopView::LoopView(Document& document) : document_(document), model_(document) {
  baseline_->setObjectName("baseline");
  baseline_->setTextFormat(Qt::PlainText);
  baseline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  baseline_->setIndent(4);
  table_->setObjectName("loops");
  table_->setAccessibleName(tr("Loops"));
  table_->setModel(&model_);
  table_->setRootIsDecorated(false);
  table_->header()->setSortIndicator(LoopModel::kLoop, Qt::DescendingOrder);
  table_->setSortingEnabled(true);
  const int digit = fontMetrics().horizontalAdvance(u'0');
  table_->OnResize([this] { FitNames(); });
  for (int column = LoopModel::kLine; const int digits : {5, 9, 8, 9, 6, 11, 7, 9, 12, 10, 12})
    table_->header()->resizeSection(column++, digits * digit);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addWidget(baseline_);
  layout->addWidget(table_);

  const auto pick = [this](const QModelIndex& index) {
    if (!is_following_ && index.isValid())
      document_.selection().SelectTreeNode(model_.TreeNodeAt(index));
  };
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [pick](const QItemSelection& selected) { pick(selected.indexes().value(0)); });
  connect(table_, &QTreeView::clicked, this, pick);
  table_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(table_, &QWidget::customContextMenuRequested, this, [this](QPoint point) {
    std::vector<size_t> loops;
    if (table_->currentIndex().isValid())
      loops.push_back(model_.TreeNodeAt(table_->currentIndex()));
    (new LoopMenu(document_, loops, table_->actions(), this))
        ->popup(table_->viewport()->mapToGlobal(point));
  });
  connect(table_->header(), &QHeaderView::sectionClicked, this, &LoopView::ShowSelection,
          Qt::QueuedConnection);
  connect(&document.selection(), &SelectionModel::Changed, this, &LoopView::ShowSelection);
  connect(&document, &Document::RecordChanged, this, &LoopView::ShowHeading);
  connect(&document.comparison(), &ComparisonModel::Changed, this, &LoopView::ShowHeading);
  connect(&document.selection(), &SelectionModel::ScopeChanged, this, &LoopView::ShowHeading);
  connect(&document.selection(), &SelectionModel::LoopTimesChanged, this, &LoopView::ShowHeading);
  ShowHeading();
}

QStringList LoopView::BaselineText() const {
  const Record& record = document_.record();
  const Record& before = document_.comparison().baseline().record();
  QStringList parts;
  if (!document_.comparison().changes().empty()) {
    parts << (document_.comparison().is_pinned() ? tr("Against the pinned run")
                                                 : tr("Against the run before"));
    const auto entry =
        std::ranges::find(record.program.entries, record.run ? record.run->settings.function : "",
                          &EntryRecord::name);
    const std::optional<Change> whole =
        entry != record.program.entries.end()
            ? document_.comparison().ChangeAt(document_.loop_tree().IndexOf(entry->frame))
            : std::nullopt;
    if (whole) parts[0] = tr("%1: %2").arg(parts[0], ToQt(report::LoopText::Long(*whole)));
    for (const report::Fact& fact : report::RunDifferences(before, record))
      parts << tr("%1 changed: %2").arg(ToQt(fact.name), ToQt(fact.value));
  } else if (const QString why = ToQt(report::WhyNoChange(before, record));
             record.run && document_.comparison().can_compare() && !why.isEmpty()) {
    parts << why;
  } else if (document_.comparison().is_pinned() && before.run) {
    parts << tr("A baseline is pinned, and the next run will be compared with it");
  }
  return parts;
}

void LoopView::ShowHeading() {
  const Attribution& times = document_.selection().loop_times();
  QStringList parts =
      times.is_of_range() ? QStringList{ToQt(report::RangeText(times))} : BaselineText();
  if (document_.selection().current().region && document_.record().run && !times.is_of_range())
    parts.prepend(
        tr("These times are of the whole run, which was saved without the times of its samples"));
  table_->SetHint(times.is_of_range() ? tr("Select a range that has steps or sampled runs.")
                                      : tr("Run the program (F5) to see the time of each loop."));
  const RecordingTimes* recorded = times.recording();
  if (recorded != nullptr) {
    parts = {ToQt(report::Sentences(
        {report::ChosenSamplesText(document_.trace(), *recorded), report::StackCaveat(times)}))};
    table_->SetHint(tr("There are no samples here."));
  }
  // Machine code does not say how often a loop goes round.
  for (const int column :
       {LoopModel::kTrips, LoopModel::kIteration, LoopModel::kCycles, LoopModel::kRate})
    table_->setColumnHidden(column, recorded != nullptr);
  if (const bool is_long = recorded != nullptr; std::exchange(has_long_names_, is_long) != is_long)
    FitNames();
  baseline_->setText(parts.join(QStringLiteral(". ")));
  baseline_->setToolTip(theme::PlainTooltip(parts.join(u'\n')));
  baseline_->setVisible(!parts.empty());
  table_->setColumnHidden(LoopModel::kChange,
                          document_.comparison().changes().empty() || times.is_of_range());
  ShowSelection();
}

void LoopView::FitNames() { theme::FitFirstColumn(*table_, has_long_names_ ? 40 : 29, 60); }

void LoopView::ShowSelection() {
  const QScopedValueRollback guard(is_following_, true);
  const QModelIndex row = model_.IndexOf(document_.selection().tree_node());
  if (table_->currentIndex().row() != row.row() || !table_->selectionModel()->hasSelection())
    table_->setCurrentIndex(row);
}

}  // namespace loopscope::gui

#include "moc_loop_view.cpp"
