#pragma once

#include <QDialog>
#include <QLineEdit>

#include "document/document.h"
#include "support/json.h"

namespace loopscope::gui {

/// Asks what to record. It starts with the window's last recording, or with the one that is open.
class RecordDialog : public QDialog {
  Q_OBJECT

 public:
  RecordDialog(const Document& document, QWidget* parent);

  /// For the command "record".
  Json arguments() const;

 private:
  QLineEdit* command_ = new QLineEdit;
  QLineEdit* folder_ = new QLineEdit;
  QLineEdit* trace_ = new QLineEdit;
  QLineEdit* process_ = new QLineEdit;
};

}  // namespace loopscope::gui
