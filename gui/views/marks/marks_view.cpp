#include "views/marks/marks_view.h"

#include <QHeaderView>

#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

constexpr int kMarkStart = 0;
constexpr int kMarkLength = 1;
constexpr int kMarkNote = 2;

}  // namespace

MarksView::MarksView(Document& document) : document_(document) {
  setObjectName("marks");
  setAccessibleName(tr("Marks"));
  setHeaderLabels({tr("Start"), tr("Length"), tr("Note")});
  setRootIsDecorated(false);
  header()->setDefaultSectionSize(12 * fontMetrics().horizontalAdvance(u'0'));
  SetHint(
      tr("Select a slice or a range, and press Shift+M to mark it or N to add a note.\n"
         "They come back with this trace, whose file is not changed."));

  const auto edit = [this] {
    if (currentItem() != nullptr) editItem(currentItem(), kMarkNote);
  };
  AddMenuAction(tr("&Edit Note"), Qt::Key_F2, edit);
  AddMenuAction(tr("&Remove Mark"), QKeySequence::Delete, [this] { RemoveCurrent(); });
  connect(this, &QTreeWidget::itemDoubleClicked, this, edit);
  connect(this, &QTreeWidget::itemClicked, this, &MarksView::SelectCurrent);
  connect(this, &QTreeWidget::itemSelectionChanged, this, &MarksView::SelectCurrent);
  connect(this, &QTreeWidget::itemChanged, this, &MarksView::Rename);
  connect(&document, &Document::RecordChanged, this, &MarksView::ShowMarks);
  // Queued, because an edit of a row leads here.
  connect(&document, &Document::ViewChanged, this, &MarksView::ShowMarks, Qt::QueuedConnection);
}

void MarksView::ShowMarks() {
  const QSignalBlocker blocker(this);
  clear();
  for (const Mark& mark : document_.view().marks) {
    QTreeWidgetItem* row =
        theme::AddRow(invisibleRootItem(), {DurationText(mark.begin - document_.trace().start_time),
                                            DurationText(mark.end - mark.begin),
                                            mark.is_kept ? ToQt(mark.note) : tr("(not kept)")});
    row->setFlags(row->flags() | Qt::ItemIsEditable);
    for (const int column : {kMarkStart, kMarkLength})
      row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  }
}

void MarksView::SelectCurrent() {
  const std::vector<Mark>& marks = document_.view().marks;
  if (const auto row = static_cast<size_t>(currentIndex().row()); row < marks.size())
    document_.selection().SelectRegion({marks[row].begin, marks[row].end});
}

void MarksView::Rename(QTreeWidgetItem* row) {
  SavedView view = document_.view();
  Mark& mark = view.marks.at(indexOfTopLevelItem(row));
  mark.note = row->text(kMarkNote).toStdString();
  mark.is_kept = true;
  document_.SetView(std::move(view));
}

void MarksView::RemoveCurrent() {
  SavedView view = document_.view();
  const int row = currentIndex().row();
  if (row < 0 || row >= std::ssize(view.marks)) return;
  view.marks.erase(view.marks.begin() + row);
  document_.SetView(std::move(view));
}

}  // namespace loopscope::gui

#include "moc_marks_view.cpp"
