#pragma once

#include <QLabel>

#include "theme/item_views.h"
#include "views/loops/loop_model.h"

namespace loopscope::gui {

/// The table of loops, under a line that says what they cover and are compared with.
class LoopView : public QWidget {
  Q_OBJECT

 public:
  explicit LoopView(Document& document);

 private:
  QStringList BaselineText() const;
  void ShowHeading();
  void FitNames();
  void ShowSelection();

  Document& document_;
  LoopModel model_;
  QLabel* baseline_ = new QLabel;
  theme::Hinted<QTreeView>* table_ = new theme::Hinted<QTreeView>;
  bool is_following_ = false;
  bool has_long_names_ = false;
};

}  // namespace loopscope::gui
