#include "views/recording/recording_views.h"

#include "report/results/recording_changes.h"
#include "report/results/recording_operators.h"

namespace loopscope::gui {

OperatorCodeView::OperatorCodeView(Document& document)
    : ReportView(document, "operators", tr("Operators"), nullptr) {
  connect(&document.selection(), &SelectionModel::ScopeChanged, this, &OperatorCodeView::AskAgain);
}

Question OperatorCodeView::MakeQuestion() {
  return [this, snapshot = document().snapshot(), range = document().selection().current().region](
             const AnalysedRecord& one) -> std::function<void()> {
    const std::optional<OpenedRecording> opened = AsRecording(one.record);
    if (!opened) return HintAnswer(tr("Record a program from the File menu."));
    const Attribution times(*opened, snapshot.times(), {range});
    return [this, report = report::NativeOperatorsReport(*opened, times)] { Show(report); };
  };
}

LoopChangesView::LoopChangesView(Document& document)
    : ReportView(document, "changes", tr("Loop Changes"), nullptr) {
  connect(&document.comparison(), &ComparisonModel::Changed, this, &LoopChangesView::Discard);
}

Question LoopChangesView::MakeQuestion() {
  return [this, before = document().comparison().baseline(),
          after = document().snapshot()](const AnalysedRecord&) -> std::function<void()> {
    constexpr size_t kMostRows = 200;
    const std::optional<OpenedRecording> was = AsRecording(before.record());
    const std::optional<OpenedRecording> is = AsRecording(after.record());
    if (!was || !is) return HintAnswer(tr("Record a program again to see what has changed."));
    report::Report report;
    AddRecordingChanges(*was, before.times(), *is, after.times(), {kMostRows, kMostRows}, report);
    return [this, report] { Show(report); };
  };
}

}  // namespace loopscope::gui

#include "moc_recording_views.cpp"
