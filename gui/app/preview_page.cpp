#include "app/preview_page.h"

#include <QVBoxLayout>

#include "theme/theme.h"
#include "views/problems/banner.h"

namespace loopscope::gui {

PreviewPage::PreviewPage(Document& document, TimelineView& main, bool wheel_zooms) {
  setObjectName("preview");
  setAutoFillBackground(true);
  auto* banner = new Banner("previewMessage", theme::MatchColour);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(banner);
  layout->addWidget(timeline_, 1);
  banner->ShowMessage(
      tr("These are the first slices in the file. Whole tracks, such as a GPU's, may come later. "
         "You can pan and zoom while the rest is read, and the analyses follow then."));
  timeline_->SetWheelZooms(wheel_zooms);
  timeline_->SetStyle(main.scene().style);
  setFocusProxy(timeline_->canvas());
  part_.ShowOnly(document.preview().snapshot());

  const auto range = [this] {
    const TimeScale& scale = timeline_->scene().scale;
    return std::pair(scale.begin, scale.end);
  };
  connect(&document, &Document::RecordChanged, this, [this, &main, range, first = range()] {
    const TimeScale& scale = timeline_->scene().scale;
    if (range() != first)
      main.ShowRange(scale.TimeAt(scale.left), scale.TimeAt(scale.left + scale.width));
  });
}

// The timeline refers to its document, which as a member would go before it.
PreviewPage::~PreviewPage() { delete timeline_; }

}  // namespace loopscope::gui

#include "moc_preview_page.cpp"
