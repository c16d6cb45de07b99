#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>

#include "charts/analysis_view.h"
#include "charts/flame_chart.h"

namespace loopscope::gui {

/// The flame graph of an average step, of the selected range or of imported stacks, alone or
/// against the baseline.
class FlameView : public AnalysisView {
  Q_OBJECT

 public:
  explicit FlameView(Document& document);

  void SetOptions(bool of_host, bool is_bottom_up, bool is_by_module, const QString& search);

 protected:
  Question MakeQuestion() override;

 private:
  Question AskAboutSamples();
  Question AskAboutStacks();
  void ShowTree(std::shared_ptr<const FlameTree> tree, const QString& scope);
  void ShowSearch();
  void ScrollToBranches();

  QComboBox* time_of_ = new QComboBox;
  QCheckBox* samples_ = new QCheckBox;
  QCheckBox* bottom_up_ = new QCheckBox;
  QCheckBox* by_module_ = new QCheckBox;
  QCheckBox* differential_ = new QCheckBox;
  QLineEdit* search_ = new QLineEdit;
  QLabel* status_;
  FlameChart* chart_ = new FlameChart;
  QScrollArea* scroll_ = chart_->InScrollArea();
  std::shared_ptr<const FlameTree> tree_;
  QString scope_text_;
};

}  // namespace loopscope::gui
