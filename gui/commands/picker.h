#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QTreeWidget>
#include <functional>
#include <vector>

namespace loopscope::gui {

/// A list to pick from by typing, as the command palette is. It deletes itself when it closes.
class Picker : public QDialog {
  Q_OBJECT

 public:
  struct Choice {
    QString text;
    QString keys;
    std::function<void()> act;  ///< Without this the row is only shown.
  };

  Picker(const QString& title, std::vector<Choice> choices, QWidget* parent);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void Filter(const QString& text);
  void Pick();

  std::vector<Choice> choices_;
  QLineEdit* input_ = new QLineEdit;
  QTreeWidget* list_;
};

}  // namespace loopscope::gui
