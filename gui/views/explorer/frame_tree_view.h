#pragma once

#include <QLineEdit>
#include <QSortFilterProxyModel>

#include "theme/item_views.h"
#include "views/explorer/frame_model.h"

namespace loopscope::gui {

/// The frame tree under its filter box.
class FrameTreeView : public QWidget {
  Q_OBJECT

 public:
  explicit FrameTreeView(Document& document);

  void FocusFilter();

 private:
  void Filter(const QString& text);
  void ExpandMatches();
  void ExpandToStart();
  void ShowSelection();

  Document& document_;
  FrameModel model_;
  QSortFilterProxyModel filtered_;
  QLineEdit* filter_ = new QLineEdit;
  theme::Hinted<QTreeView>* tree_ = new theme::Hinted<QTreeView>;
  bool updating_ = false;  // The current row is being moved by the program, not by the user.
};

}  // namespace loopscope::gui
