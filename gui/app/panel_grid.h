#pragma once

#include <QSplitter>
#include <array>
#include <span>

#include "app/layout_changes.h"
#include "app/panel.h"

namespace loopscope::gui {

/// The panels of a window, in the bands of a layout. A panel without tabs is hidden, and the others
/// divide its room by their shares. But a hidden row's room goes to the row below it alone, so that
/// a second timeline can appear above the first without moving the tables.
class PanelGrid : public QSplitter {
  Q_OBJECT

 public:
  /// It writes the user's drags of the borders into `changes`, which must outlast it.
  PanelGrid(LayoutChanges& changes, QWidget* parent);

  void SetLayout(const Layout& layout);
  /// In the layout's order, and last the one that is a window of its own.
  const std::array<gui::Panel*, kMaxPanels + 1>& panels() const { return panels_; }
  /// To be called when panels have other tabs, or other shares.
  void Fit();

 Q_SIGNALS:
  void Resized();

 private:
  QSplitter& Band(int index) const { return *static_cast<QSplitter*>(widget(index)); }
  void KeepShares(const QSplitter& splitter, std::span<int> shares);

  LayoutChanges& changes_;
  std::array<gui::Panel*, kMaxPanels + 1> panels_{};
};

}  // namespace loopscope::gui
