#pragma once

#include <QComboBox>

#include "views/explorer/source_view.h"

namespace loopscope::gui {

/// The source, and above it for a recording a choice among its files, the hottest first.
class SourcePanel : public QWidget {
  Q_OBJECT

 public:
  explicit SourcePanel(Document& document);

 private:
  void ListFiles();

  Document& document_;
  QComboBox* files_ = new QComboBox;
  SourceView* source_;
};

}  // namespace loopscope::gui
