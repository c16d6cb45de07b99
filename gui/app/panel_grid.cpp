#include "app/panel_grid.h"

#include <numeric>

namespace loopscope::gui {
namespace {

bool Lends(const QSplitter& splitter, int index) {
  return splitter.orientation() == Qt::Vertical && splitter.widget(index)->isHidden();
}

}  // namespace

PanelGrid::PanelGrid(LayoutChanges& changes, QWidget* parent)
    : QSplitter(parent), changes_(changes) {
  setChildrenCollapsible(false);
  connect(this, &QSplitter::splitterMoved, this,
          [this] { KeepShares(*this, changes_.band_shares); });
  for (size_t index = 0; index < kMaxPanels; ++index) {
    auto* band = new QSplitter(this);
    band->setChildrenCollapsible(false);
    panels_[index] = new gui::Panel(band);
    connect(band, &QSplitter::splitterMoved, this, [this, band] {
      const auto first = std::ranges::find(panels_, band->widget(0)) - panels_.begin();
      KeepShares(*band, std::span(changes_.panel_shares).subspan(first));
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
  QList<int> sizes = changes_.band_shares;
  for (int index = 0; index + 1 < sizes.size(); ++index) {
    if (Lends(*this, index)) sizes[index + 1] += std::exchange(sizes[index], 0);
  }
  setSizes(sizes);
}

// The parts that can be seen divide the sum of their shares anew. A hidden one keeps its share, or
// its proportion of the part that it lends to.
void PanelGrid::KeepShares(const QSplitter& splitter, std::span<int> shares) {
  const QList<int> sizes = splitter.sizes();
  std::vector<std::pair<std::span<int>, int>> parts;  // Their shares and their size.
  double all_shares = 0;
  double all_sizes = 0;
  for (int index = 0, first = 0; index < std::min<ptrdiff_t>(sizes.size(), std::ssize(shares));
       ++index) {
    if (Lends(splitter, index)) continue;
    const std::span<int> own = shares.subspan(first, index + 1 - first);
    first = index + 1;
    if (sizes[index] == 0) continue;
    parts.emplace_back(own, sizes[index]);
    all_shares += std::reduce(own.begin(), own.end());
    all_sizes += sizes[index];
  }
  for (const auto& [own, size] : parts) {
    const double factor = all_shares * size / all_sizes / std::reduce(own.begin(), own.end());
    for (int& share : own) share = std::max(1, qRound(share * factor));
  }
  Q_EMIT Resized();
}

}  // namespace loopscope::gui

#include "moc_panel_grid.cpp"
