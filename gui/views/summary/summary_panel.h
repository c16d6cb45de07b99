#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "views/summary/durations_view.h"
#include "views/summary/summary_view.h"

namespace loopscope::gui {

/// The summary with its grouping and filter, beside the durations of its current row.
class SummaryPanel : public QWidget {
  Q_OBJECT

 public:
  explicit SummaryPanel(Document& document);

  SummaryView& table() const { return *table_; }
  void SetOptions(GroupBy group_by, const QString& filter);

 private:
  QComboBox* group_by_ = new QComboBox;
  QLineEdit* filter_ = new QLineEdit;
  SummaryView* table_;
};

}  // namespace loopscope::gui
