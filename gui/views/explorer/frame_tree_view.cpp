#include "views/explorer/frame_tree_view.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QVBoxLayout>

#include "views/explorer/breadcrumbs.h"

namespace loopscope::gui {

FrameTreeView::FrameTreeView(Document& document) : document_(document), model_(document) {
  filtered_.setSourceModel(&model_);
  filtered_.setRecursiveFilteringEnabled(true);
  filtered_.setAutoAcceptChildRows(true);
  filtered_.setFilterCaseSensitivity(Qt::CaseInsensitive);

  filter_->setObjectName("frameFilter");
  filter_->setPlaceholderText(tr("Filter frames"));
  filter_->setAccessibleName(tr("Filter frames"));
  filter_->setClearButtonEnabled(true);
  tree_->setObjectName("frameTree");
  tree_->setAccessibleName(tr("Frame tree"));
  tree_->setModel(&filtered_);

  tree_->SetHint(tr("Modules, functions, loops and calls appear here."));
  QHeaderView* header = tree_->header();
  header->setStretchLastSection(false);
  // Stretching the labels across a wide panel would leave the times far from them.
  tree_->OnResize([this] { theme::FitFirstColumn(*tree_, 16, 70); });
  const int digit = fontMetrics().horizontalAdvance(u'0');
  header->resizeSection(FrameModel::kLine, 6 * digit);
  header->resizeSection(FrameModel::kTime, 9 * digit);
  header->resizeSection(FrameModel::kShare, 12 * digit);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addWidget(filter_);
  layout->addWidget(tree_);
  layout->addWidget(new Breadcrumbs(document));

  connect(filter_, &QLineEdit::textChanged, this, &FrameTreeView::Filter);
  const auto pick = [this](const QModelIndex& index) {
    if (!updating_ && index.isValid())
      document_.selection().SelectFrame(index.data(FrameModel::kFrameRole).toInt());
  };
  connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [pick](const QItemSelection& selected) { pick(selected.indexes().value(0)); });
  connect(tree_, &QTreeView::clicked, this, pick);
  // From a call to the function that it calls.
  connect(tree_, &QTreeView::activated, this, [this](const QModelIndex& index) {
    const FrameRecord* frame =
        document_.record().program.Find(index.data(FrameModel::kFrameRole).toInt());
    if (frame == nullptr || frame->callee == kNoFrame) return;
    document_.selection().SelectFrame(frame->callee);
    tree_->expandRecursively(tree_->currentIndex());
    tree_->scrollTo(tree_->currentIndex(), QAbstractItemView::PositionAtTop);
  });
  connect(&document.selection(), &SelectionModel::Changed, this, &FrameTreeView::ShowSelection);
  connect(&document.selection(), &SelectionModel::LoopTimesChanged, tree_->viewport(),
          qOverload<>(&QWidget::update));
  connect(&document, &Document::RecordChanged, this, [this](bool same_program) {
    tree_->viewport()->update();
    // The labels of a recording have their lines.
    tree_->setColumnHidden(FrameModel::kLine, Holds<OpenedRecording>(document_.record()));
    if (same_program) return;
    if (!document_.is_reloaded()) filter_->clear();
    filter_->text().isEmpty() ? ExpandToStart() : ExpandMatches();
  });
}

void FrameTreeView::FocusFilter() {
  filter_->setFocus();
  filter_->selectAll();
}

void FrameTreeView::Filter(const QString& text) {
  const QScopedValueRollback guard(updating_, true);
  tree_->collapseAll();
  filtered_.setFilterFixedString(text);
  tree_->SetHint(tr("No frame matches the filter."));
  if (text.isEmpty()) {
    ExpandToStart();
  } else {
    ExpandMatches();
  }
  const QModelIndex selected =
      filtered_.mapFromSource(model_.IndexOf(document_.selection().current().frame));
  tree_->setCurrentIndex(selected);
  tree_->scrollTo(selected);
}

// A text that matches much would open more rows than anyone reads, and take a second to do it.
void FrameTreeView::ExpandMatches() {
  constexpr int kMaxRows = 2000;
  std::vector<QModelIndex> waiting{QModelIndex()};
  for (int rows = 0; !waiting.empty() && rows < kMaxRows; ++rows) {
    const QModelIndex index = waiting.back();
    waiting.pop_back();
    tree_->ExpandLater(index);
    for (int row = std::min(filtered_.rowCount(index), kMaxRows); row-- > 0;)
      waiting.push_back(filtered_.index(row, 0, index));
  }
}

// Opens the function that would run, and leaves the others folded.
void FrameTreeView::ExpandToStart() {
  const ProgramRecord& program = document_.record().program;
  const QModelIndex start = filtered_.mapFromSource(model_.IndexOf(program.StartFrame()));
  if (Holds<OpenedRecording>(document_.record())) {
    // A library may have hundreds of functions, which would push the next module out of sight.
    constexpr int kFewFunctions = 12;
    const QModelIndex hottest = filtered_.index(0, 0);
    if (hottest.isValid() && filtered_.rowCount(hottest) <= kFewFunctions)
      tree_->expandRecursively(hottest);
    return;
  }
  tree_->expandToDepth(0);
  if (!start.isValid()) return;
  // A model's scopes are its overview.
  const bool has_scopes = std::ranges::any_of(program.frames, &FrameRecord::is_name_scope);
  tree_->expandRecursively(start, has_scopes ? 0 : -1);
  tree_->scrollTo(start, QAbstractItemView::PositionAtTop);
}

void FrameTreeView::ShowSelection() {
  const QScopedValueRollback guard(updating_, true);
  const QModelIndex source = model_.IndexOf(document_.selection().current().frame);
  if (source.isValid() && !filtered_.mapFromSource(source).isValid()) filter_->clear();
  const QModelIndex index = filtered_.mapFromSource(source);
  const bool was_in_view = tree_->viewport()->rect().intersects(tree_->visualRect(index));
  if (tree_->currentIndex().siblingAtColumn(0) != index || !tree_->selectionModel()->hasSelection())
    tree_->setCurrentIndex(index);
  tree_->scrollTo(
      index, was_in_view ? QAbstractItemView::EnsureVisible : QAbstractItemView::PositionAtCenter);
}

}  // namespace loopscope::gui

#include "moc_frame_tree_view.cpp"
