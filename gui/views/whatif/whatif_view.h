#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolButton>
#include <array>

#include "analysis/replay/scenario.h"
#include "charts/analysis_view.h"
#include "charts/table_view.h"
#include "report/report.h"

namespace loopscope::gui {

/// Asks what a step would take with some work faster or removed, and has the predicted timeline
/// drawn above the real one.
class WhatIfView : public AnalysisView {
  Q_OBJECT

 public:
  explicit WhatIfView(Document& document);

  void SetChanges(std::vector<WhatIf> changes);

 protected:
  Question MakeQuestion() override;

 private:
  enum Sort : uint8_t { kKernel, kClass, kModule, kHostFunction, kSorts };
  /// Something that can be made faster: what the user is shown, and what a change is given.
  using Offer = std::pair<QString, std::string>;
  using Offers = std::array<std::vector<Offer>, kSorts>;

  /// All that takes time to work out.
  struct Outcome {
    Outcome(const Analysis& analysis, const std::vector<WhatIf>& changes);

    bool has_device;
    bool has_communication;
    report::Report report;
    std::optional<ComparisonModel::Prediction> prediction;
  };

  static Offers FindOffers(const Analysis& analysis);
  void SetOffers(const Offers& offers);
  void Show(const Outcome& outcome);
  void ListOffers();
  void OfferSelection();
  void AddChosen();
  void Toggle(WhatIf::Subject subject, bool is_on);

  QComboBox* sort_ = new QComboBox;
  QComboBox* name_ = new QComboBox;
  QDoubleSpinBox* factor_ = new QDoubleSpinBox;
  QToolButton* add_;
  QToolButton* clear_;
  QCheckBox* no_launches_ = new QCheckBox;
  QCheckBox* no_communication_ = new QCheckBox;
  QLabel* text_;
  QLabel* caveats_;
  TableView* change_table_;
  TableView* step_table_;
  std::optional<Offers> offers_;  // Of the current analysis.
  std::vector<WhatIf> changes_;
};

}  // namespace loopscope::gui
