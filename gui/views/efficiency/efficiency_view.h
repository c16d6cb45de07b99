#pragma once

#include <QLineEdit>
#include <QTabWidget>
#include <QToolButton>
#include <map>

#include "charts/analysis_view.h"
#include "charts/table_view.h"
#include "report/report.h"
#include "views/efficiency/operator_roofline.h"

namespace loopscope::gui {

/// How near each operator is to the device's peaks, and the time by class, collective and batch.
class EfficiencyView : public AnalysisView {
  Q_OBJECT

 public:
  explicit EfficiencyView(Document& document);

  void SetPeaks(const PeakOverride& peaks);

 Q_SIGNALS:
  /// The user wants to open a trace of graphs' capture beside this one.
  void CaptureRequested();

 protected:
  Question MakeQuestion() override;

 private:
  QLineEdit* PeakField(const char* name, const QString& title, const QString& unit);
  void Show(const Efficiency& efficiency, const report::Report& report);

  QLabel* text_;
  QLabel* advice_;
  QLineEdit* tflops_;
  QLineEdit* gbps_;
  QToolButton* capture_;
  QTabWidget* tabs_ = new QTabWidget;
  OperatorRoofline* roofline_ = new OperatorRoofline;
  std::map<std::string, TableView*> tables_;  // By their keys in the report.
  std::vector<report::SelectionTarget> operator_targets_;
};

}  // namespace loopscope::gui
