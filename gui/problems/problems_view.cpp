#include "problems/problems_view.h"

#include <QHeaderView>

#include "document/qt_text.h"
#include "document/run_facts.h"

namespace loopscope {

ProblemsView::ProblemsView(Document& document) : document_(document) {
  setObjectName("problems");
  setAccessibleName(tr("Problems"));
  setHeaderLabels({tr("Kind"), tr("Line"), tr("Message")});
  setRootIsDecorated(false);
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  SetHint(tr("Nothing is wrong."));
  connect(&document, &Document::RecordChanged, this, &ProblemsView::ShowRecord);
  const auto go_to_line = [this] {
    const int line = selectedItems().empty() ? 0 : selectedItems().front()->text(1).toInt();
    if (line > 0) document_.SelectLine(line);
  };
  connect(this, &QTreeWidget::itemSelectionChanged, this, go_to_line);
  connect(this, &QTreeWidget::itemClicked, this, go_to_line);
}

void ProblemsView::Add(const QString& kind, const Remark& remark) {
  theme::AddRow(
      invisibleRootItem(),
      {kind, remark.line > 0 ? QString::number(remark.line) : QString(), ToQt(remark.message)})
      ->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
}

void ProblemsView::ShowRecord() {
  clear();
  const Record& record = document_.record();
  for (const Remark& blocker : record.program.blockers) Add(tr("Blocks a run"), blocker);
  if (record.run) {
    const std::optional<CheckResult>& check = record.run->check;
    if (check && !check->passed)
      Add(tr("Wrong result"), {.message = RunFacts::CheckText(*check).toStdString()});
    for (const Remark& note : record.run->notes) Add(tr("Note"), note);
  }
  for (const Problem& problem : record.trace.problems) {
    Add(tr("In the file, %n time(s)", nullptr, static_cast<int>(problem.count)),
        {.message = problem.message});
  }
  Q_EMIT CountChanged(topLevelItemCount());
}

}  // namespace loopscope

#include "moc_problems_view.cpp"
