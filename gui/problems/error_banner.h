#pragma once

#include <QFrame>
#include <QLabel>

#include "document/document.h"

namespace loopscope {

/// Shows why the last job failed, until it is dismissed or the next job starts. It blocks nothing.
class ErrorBanner : public QFrame {
  Q_OBJECT

 public:
  explicit ErrorBanner(const Document& document);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QLabel* message_ = new QLabel;
};

}  // namespace loopscope
