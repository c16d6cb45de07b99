#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QWidget>

#include "document/document.h"

namespace loopscope::gui {

/// The track filter, and the search with its count.
class SearchBar : public QWidget {
  Q_OBJECT

 public:
  explicit SearchBar(Document& document);

  void FocusSearch();
  QLineEdit& filter() const { return *filter_; }

 Q_SIGNALS:
  /// To the previous (-1) or the next (+1) match.
  void StepRequested(int direction);
  /// The keys should go back to the timeline.
  void Left();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void ShowCount();

  Document& document_;
  QLineEdit* filter_ = new QLineEdit;
  QLineEdit* search_ = new QLineEdit;
  QLabel* count_ = new QLabel;
  bool is_searching_ = false;
  int waiting_step_ = 0;  // Asked for before the answer came.
};

}  // namespace loopscope::gui
