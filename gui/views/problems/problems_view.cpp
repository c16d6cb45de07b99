#include "views/problems/problems_view.h"

#include <QHeaderView>

#include "document/qt_text.h"
#include "report/from_english.h"
#include "report/results/diagnosis.h"
#include "report/results/problems.h"
#include "report/results/recording_facts.h"
#include "report/results/run_facts.h"

namespace loopscope::gui {
namespace {

constexpr int kAdvisedFrameRole = Qt::UserRole + 20;

}  // namespace

ProblemsView::ProblemsView(Document& document) : document_(document) {
  setObjectName("problems");
  setAccessibleName(tr("Problems"));
  setHeaderLabels({tr("Kind"), tr("Line"), tr("Message")});
  setRootIsDecorated(false);
  for (const int column : {0, 1})
    header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
  theme::WrapLastColumn(*this);
  SetHint(tr("Nothing is wrong."));
  connect(&document, &Document::RecordChanged, this, &ProblemsView::ShowRecord);
  const auto go_there = [this] {
    const QTreeWidgetItem* row = selectedItems().value(0);
    if (row == nullptr) return;
    const int line = row->text(1).toInt();
    const QVariant frame = row->data(0, kAdvisedFrameRole);
    if (frame.isValid() && document_.record().program.Find(frame.toInt()) != nullptr)
      return document_.selection().SelectFrame(frame.toInt(), line);
    if (line > 0) document_.selection().SelectLine(line);
    if (const QVariant slice = row->data(0, Qt::UserRole); slice.isValid())
      document_.selection().SelectSlice(slice.toInt());
  };
  connect(this, &QTreeWidget::itemSelectionChanged, this, go_there);
  connect(this, &QTreeWidget::itemClicked, this, go_there);
}

QTreeWidgetItem* ProblemsView::Add(const QString& kind, const Remark& remark) {
  return Add(kind, report::FromEnglish(remark.message), remark.line);
}

QTreeWidgetItem* ProblemsView::Add(const QString& kind, const report::Message& text, int line) {
  QTreeWidgetItem* row = theme::AddRow(
      invisibleRootItem(), {kind, line > 0 ? QString::number(line) : QString(), ToQt(text)});
  row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  return row;
}

void ProblemsView::AddRun(const RunInfo& run) {
  if (run.check && !run.check->passed) Add(tr("Wrong result"), report::CheckText(*run.check));
  for (const report::Message& difference : report::UnexpectedResults(run))
    Add(tr("Wrong result"), difference);
  for (const Advice& advice : run.advice) {
    QTreeWidgetItem* row = Add(tr("Advice: %1").arg(ToQt(report::AdviceName(advice.kind))),
                               {.line = advice.line, .message = advice.message});
    row->setData(0, kAdvisedFrameRole, advice.frame);
    if (!advice.remedy.empty())
      Add(tr("Remedy"), {.line = advice.line, .message = advice.remedy})
          ->setData(0, kAdvisedFrameRole, advice.frame);
  }
  for (const Remark& note : run.notes) Add(tr("Note"), note);
}

void ProblemsView::ShowRecord() {
  clearSelection();
  clear();
  const Record& record = document_.record();
  for (const Remark& blocker : record.program.blockers) Add(tr("Blocks a run"), blocker);
  if (record.run) AddRun(*record.run);
  for (const KernelRecord& kernel : record.kernels()) {
    if (kernel.blocker) Add(tr("Not for a GPU"), *kernel.blocker);
  }
  bool is_urgent =
      record.run ? record.run->has_wrong_results() ||
                       std::ranges::count(record.run->advice, AdviceKind::kRace, &Advice::kind) > 0
                 : !record.program.blockers.empty();
  if (const std::optional<OpenedRecording> opened = AsRecording(record)) {
    if (opened->recording.method == "timer")
      Add(tr("Note"), report::RecordingMethod(opened->recording));
    for (const report::Message& caveat : report::RecordingCaveats(*opened)) Add(tr("Note"), caveat);
    is_urgent = opened->samples.size() == 0;
  }
  for (const Problem& problem : record.trace.problems) {
    QTreeWidgetItem* row = Add(tr("%1 × %L2").arg(ToQt(problem.kind)).arg(problem.count),
                               report::ProblemSentence(problem));
    if (problem.example != kNoSlice) row->setData(0, Qt::UserRole, problem.example);
    is_urgent = is_urgent || problem.loses_data();
  }
  setColumnHidden(1, !record.has_program() || Holds<OpenedRecording>(record));
  int count = 0;
  for (int row = 0; row < topLevelItemCount(); ++row)
    count += topLevelItem(row)->data(0, kAdvisedFrameRole).isValid() ? 0 : 1;
  Q_EMIT CountChanged(count, is_urgent);
}

}  // namespace loopscope::gui

#include "moc_problems_view.cpp"
