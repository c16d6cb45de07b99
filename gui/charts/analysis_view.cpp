#include "charts/analysis_view.h"

#include <QTimer>

#include "charts/parts.h"

namespace loopscope::gui {

AnalysisView::AnalysisView(Document& document, const char* name, const QString& title)
    : document_(document), hint_(PlainLabel(std::string(name) + "Hint")) {
  setObjectName(name);
  setAccessibleName(title);
  setAutoFillBackground(true);
  setBackgroundRole(QPalette::Base);
  hint_->setAlignment(Qt::AlignCenter);
  hint_->setForegroundRole(QPalette::PlaceholderText);
  hint_->setMargin(20);
  pages_->setSizeConstraint(QLayout::SetNoConstraint);
  pages_->addWidget(hint_);
  pages_->addWidget(body_);
  connect(&document, &Document::AnalysisChanged, this, &AnalysisView::Discard);
}

void AnalysisView::showEvent(QShowEvent* /*event*/) { AskOnceLaidOut(); }

void AnalysisView::Discard() {
  ShowHint(tr("Working…"));
  task_.Cancel();
  is_stale_ = true;
  AskOnceLaidOut();
}

// While the layout changes, a view may be on screen for only a moment.
void AnalysisView::AskOnceLaidOut() {
  QTimer::singleShot(0, this, [this] {
    if (is_stale_) AskAgain();
  });
}

void AnalysisView::AskAgain() {
  task_.Cancel();
  is_stale_ = !isVisible();
  if (is_stale_) return;
  if (document_.snapshot().has_times())
    return task_.Start(Ask(document_.snapshot(), MakeQuestion()));
  ShowHint(document_.runs().can_run() ? tr("Press Run (F5) to time the program.")
                                      : tr("Open a trace or a saved run."));
}

void AnalysisView::ShowHint(const QString& hint) {
  hint_->setText(hint);
  pages_->setCurrentWidget(hint_);
}

}  // namespace loopscope::gui

#include "moc_analysis_view.cpp"
