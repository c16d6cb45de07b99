#pragma once

#include <QLabel>
#include <QSlider>
#include <QTimer>

#include "code/code_view.h"
#include "document/document.h"
#include "theme/item_views.h"
#include "views/replay/replay.h"

namespace loopscope::gui {

/// Steps through the builder's enters, exits and callbacks, beside its stack and the IR so far.
class ReplayView : public QWidget {
  Q_OBJECT

 public:
  explicit ReplayView(Document& document);

  /// Counts from 1.
  void GoTo(int event) { slider_->setValue(event); }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  class BuiltCode;

  void ShowEvent();
  void FollowSelection();
  Replay::Step Current() const;

  Document& document_;
  Replay replay_;
  QSlider* slider_ = new QSlider(Qt::Horizontal);
  QLabel* caption_ = new QLabel;
  theme::Hinted<QTreeWidget>* stack_ = new theme::Hinted<QTreeWidget>;
  CodeView* code_;
  QTimer player_;
  bool has_text_ = false;
  bool is_linking_ = false;  // The slider and the selection are moving each other.
};

}  // namespace loopscope::gui
