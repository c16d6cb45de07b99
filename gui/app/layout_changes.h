#pragma once

#include <QList>
#include <QStringList>
#include <QVariantMap>
#include <map>

#include "app/layouts.h"

namespace loopscope::gui {

/// What the user has changed in one layout. Panels are numbered in the layout's order.
struct LayoutChanges {
  /// The number of the panel that is a window of its own.
  static constexpr size_t kDetached = kMaxPanels;

  /// It leaves out whatever does not fit `layout`.
  static LayoutChanges Read(const QVariantMap& saved, const Layout& layout);
  QVariantMap Saved() const;

  QList<int> band_shares;
  QList<int> panel_shares;
  QStringList hidden;
  std::map<std::string, size_t> moved;  ///< From a view to its panel.
};

}  // namespace loopscope::gui
