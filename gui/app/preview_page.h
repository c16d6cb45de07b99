#pragma once

#include <QWidget>

#include "views/timeline/timeline_view.h"

namespace loopscope::gui {

/// Covers the views with a timeline of a trace's first slices, while the rest is read. If the user
/// moves in it, the main timeline takes over that place.
class PreviewPage : public QWidget {
  Q_OBJECT

 public:
  PreviewPage(Document& document, TimelineView& main, bool wheel_zooms);
  ~PreviewPage() override;

 private:
  Document part_;
  TimelineView* timeline_ = new TimelineView(part_, TimelineView::Role::kPreview);
};

}  // namespace loopscope::gui
