#pragma once

#include <QLabel>

#include "document/document.h"

namespace loopscope::gui {

/// The way from the root to the selection. Each step is a link; the first ones give way when there
/// is no room.
class Breadcrumbs : public QLabel {
  Q_OBJECT

 public:
  explicit Breadcrumbs(Document& document);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void ShowSelection();

  Document& document_;
};

}  // namespace loopscope::gui
