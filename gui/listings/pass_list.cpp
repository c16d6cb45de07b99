#include "listings/pass_list.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include "analysis/line_diff.h"
#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope {

PassList::PassList(Document& document) : document_(document) {
  setObjectName("passes");
  setAccessibleName(tr("Passes"));
  setHeaderLabels({tr("Pass"), tr("Time"), tr("Lines")});
  setRootIsDecorated(false);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  header()->setSectionResizeMode(kPass, QHeaderView::Stretch);
  for (const Column column : {kTime, kLines})
    headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  SetHint(tr("After a run, the passes of the selected kernel appear here."));

  const auto choose = [this] {
    if (!is_following_ && !selectedItems().empty())
      document_.ChoosePass(indexOfTopLevelItem(selectedItems()[0]), true);
  };
  const auto open = [this] {
    if (currentItem() != nullptr && !document_.record().pipeline.empty())
      Q_EMIT OpenRequested(QDir(document_.paths()[0]).filePath(currentItem()->text(kPass)));
  };
  connect(this, &QTreeWidget::itemSelectionChanged, this, choose);
  connect(this, &QTreeWidget::itemActivated, this, open);
  connect(&document, &Document::PassChosen, this, [this](size_t pass) {
    const QScopedValueRollback guard(is_following_, true);
    setCurrentItem(topLevelItem(static_cast<int>(pass)));
  });
  connect(&document, &Document::RecordChanged, this, &PassList::ListPasses);
  connect(&document, &Document::SelectionChanged, this, [this] {
    if (document_.passes().data() != listed_) ListPasses();
  });
}

void PassList::ListPasses() {
  const QScopedValueRollback guard(is_following_, true);
  listed_ = document_.passes().data();
  clear();
  for (const Listing& pass : document_.passes()) {
    QTreeWidgetItem* row =
        theme::AddRow(invisibleRootItem(),
                      {ToQt(pass.title), pass.nanos > 0 ? DurationText(pass.nanos) : QString()});
    for (const Column column : {kTime, kLines})
      row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  }
  setColumnHidden(kTime, !document_.record().pipeline.empty());  // A dump does not say.
  if (topLevelItemCount() > 0) CountChanges();
}

void PassList::CountChanges() {
  document_.queries().Start(this, [this, passes = document_.passes(),
                                   record = document_.shared_record()](const Progress& progress) {
    QStringList cells;
    for (size_t pass = 0; pass < passes.size(); ++pass) {
      progress.Report({});
      if (pass == 0 || passes[pass - 1].language != passes[pass].language) {
        cells << QString::number(SplitLines(passes[pass].text).size());
        continue;
      }
      const std::vector<DiffRow> rows = DiffLines(passes[pass - 1].text, passes[pass].text);
      const auto added = std::ranges::count(rows, DiffRow::Kind::kAdded, &DiffRow::kind);
      const auto removed = std::ranges::count(rows, DiffRow::Kind::kRemoved, &DiffRow::kind);
      cells << (added + removed == 0 ? QString() : tr("+%1 −%2").arg(added).arg(removed));
    }
    return [this, cells] {
      for (int row = 0; row < std::min<qsizetype>(cells.size(), topLevelItemCount()); ++row) {
        topLevelItem(row)->setText(kLines, cells[row].isEmpty() ? tr("no change") : cells[row]);
        for (const Column column : {kPass, kTime, kLines})
          topLevelItem(row)->setData(column, Qt::ForegroundRole,
                                     cells[row].isEmpty() ? theme::MutedText() : QVariant());
      }
    };
  });
}

}  // namespace loopscope

#include "moc_pass_list.cpp"
