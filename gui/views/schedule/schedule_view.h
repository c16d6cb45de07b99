#pragma once

#include <QLabel>
#include <QPushButton>

#include "document/document.h"
#include "theme/item_views.h"
#include "views/schedule/search_plot.h"

namespace loopscope::gui {

/// The steps that have been tried, what they changed in the script and gained, and the progress of
/// a search.
class ScheduleView : public QWidget {
  Q_OBJECT

 public:
  explicit ScheduleView(Document& document);

 Q_SIGNALS:
  /// For the action of the window that has this name.
  void ActionRequested(const QString& name);

 private:
  QPushButton* AddButton(const QString& text, const char* action);
  void ShowSteps();
  void ShowState();
  QString Headline() const;

  Document& document_;
  QLabel* headline_;
  QLabel* notes_;
  theme::Hinted<QTreeWidget>* steps_ = new theme::Hinted<QTreeWidget>;
  SearchPlot* plot_ = new SearchPlot;
  QPushButton* stop_;
  QList<QPushButton*> edit_buttons_;
  QPushButton* apply_;
};

}  // namespace loopscope::gui
