#include "app/panel_grid.h"

namespace loopscope::gui {

PanelGrid::PanelGrid(LayoutChanges& changes, QWidget* parent)
    : QSplitter(parent), changes_(changes) {
  setChildrenCollapsible(false);
  connect(this, &QSplitter::splitterMoved, this,
          [this] { KeepShares(*this, changes_.band_shares.data()); });
  for (size_t index = 0; index < kMaxPanels; ++index) {
    auto* band = new QSplitter(this);
    band->setChildrenCollapsible(false);
    panels_[index] = new gui::Panel(band);
    connect(band, &QSplitter::splitterMoved, this, [this, band] {
      const auto first = std::ranges::find(panels_, band->widget(0)) - panels_.begin();
      KeepShares(*band, changes_.panel_shares.data() + first);
    });
  }
  panels_.back() = new gui::Panel(parent);
  panels_.back()->setWindowFlags(Qt::Tool);  // The main window's keys work in such a window.
  panels_.back()->resize(900, 500);
}

void PanelGrid::SetLayout(const Layout& layout) {
  setOrientation(layout.orientation);
  size_t panel = 0;
  for (int band = 0; band < std::ssize(layout.bands); ++band) {
    Band(band).setOrientation(layout.orientation == Qt::Vertical ? Qt::Horizontal : Qt::Vertical);
    for (size_t place = 0; place < layout.bands[band].panels.size(); ++place)
      Band(band).insertWidget(static_cast<int>(place), panels_.at(panel++));
  }
  // A layout with fewer panels has a band to spare for the rest.
  while (panel < kMaxPanels) Band(count() - 1).addWidget(panels_[panel++]);
}

void PanelGrid::Fit() {
  gui::Panel& detached = *panels_.back();
  detached.setVisible(detached.front() != nullptr && isVisible());
  if (detached.front() != nullptr) detached.setWindowTitle(detached.front()->title);
  for (int index = 0, first = 0; index < count(); first += Band(index++).count()) {
    QSplitter& band = Band(index);
    bool is_used = false;
    for (int place = 0; place < band.count(); ++place) {
      const bool has_tabs = panels_.at(first + place)->front() != nullptr;
      band.widget(place)->setVisible(has_tabs);
      is_used = is_used || has_tabs;
    }
    band.setVisible(is_used);
    if (is_used) band.setSizes(changes_.panel_shares.mid(first, band.count()));
  }
  setSizes(changes_.band_shares);
}

// Those that can be seen divide the sum of their shares anew, so a hidden one keeps its part.
void PanelGrid::KeepShares(const QSplitter& splitter, int* shares) {
  const QList<int> sizes = splitter.sizes();
  int64_t all_shares = 0;
  int64_t all_sizes = 0;
  for (int index = 0; index < sizes.size(); ++index) {
    if (sizes[index] > 0) all_shares += shares[index];
    all_sizes += sizes[index];
  }
  for (int index = 0; index < sizes.size(); ++index) {
    if (sizes[index] > 0) shares[index] = static_cast<int>(all_shares * sizes[index] / all_sizes);
  }
  Q_EMIT Resized();
}

}  // namespace loopscope::gui

#include "moc_panel_grid.cpp"
