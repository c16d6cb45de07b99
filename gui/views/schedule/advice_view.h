#pragma once

#include <QPushButton>
#include <QScrollArea>

#include "document/document.h"

namespace loopscope::gui {

/// Why the hot loops are slow and what to change, costliest first. Advice that steps can carry out
/// has a button that tries them.
class AdviceView : public QScrollArea {
  Q_OBJECT

 public:
  explicit AdviceView(Document& document);

 private:
  void ShowRecord();
  QWidget* MakeCard(const Advice& advice);
  void EnableButtons();

  Document& document_;
  QList<QPushButton*> try_buttons_;
};

}  // namespace loopscope::gui
