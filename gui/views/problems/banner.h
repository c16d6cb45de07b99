#pragma once

#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>

namespace loopscope::gui {

/// A strip of plain text across the top of the window. It starts hidden, and blocks nothing.
class Banner : public QFrame {
 public:
  /// `colour` is asked for at each paint, so that it follows the theme.
  Banner(const char* message_name, QColor (*colour)());

  void ShowMessage(const QString& text);

 protected:
  QHBoxLayout& row() { return *row_; }
  void paintEvent(QPaintEvent* event) override;

 private:
  QColor (*colour_)();
  QLabel* message_ = new QLabel;
  QHBoxLayout* row_ = new QHBoxLayout(this);
};

}  // namespace loopscope::gui
