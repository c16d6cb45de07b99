#pragma once

#include <QComboBox>
#include <QTextBrowser>

#include "analysis/overview.h"
#include "charts/analysis_view.h"
#include "charts/table_view.h"
#include "views/overview/step_strip.h"

namespace loopscope::gui {

/// What a trace is, how long its steps take, where their time goes, and what to look at first.
class OverviewView : public AnalysisView {
  Q_OBJECT

 public:
  explicit OverviewView(Document& document);

 Q_SIGNALS:
  /// `marker` is a name that could mark them, or empty.
  void StepsRequested(const QString& marker);

 protected:
  Question MakeQuestion() override;
  void changeEvent(QEvent* event) override;

 private:
  struct Content;

  void Show(const Analysis& analysis, const Content& content);

  QLabel* headline_;
  QComboBox* phase_ = new QComboBox;
  StepStrip* strip_ = new StepStrip;
  TableView* split_;
  QTextBrowser* findings_ = new QTextBrowser;
  TableView* operators_;
  TableView* kernels_;
  TableView* native_;
  report::Table found_;
  QString possible_marker_;
  QString markdown_;
};

}  // namespace loopscope::gui
