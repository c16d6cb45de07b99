#include "app/layout_changes.h"

#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

void ReadShares(const QVariant& saved, QList<int>& shares) {
  constexpr int kLargestShare = 1'000'000;
  const QVariantList list = saved.toList();
  for (qsizetype index = 0; list.size() == shares.size() && index < list.size(); ++index)
    shares[index] = std::clamp(list[index].toInt(), 1, kLargestShare);
}

}  // namespace

LayoutChanges LayoutChanges::Read(const QVariantMap& saved, const Layout& layout) {
  constexpr int kFineness = 100;  // So that a share can follow a drag of one pixel.
  LayoutChanges changes{.hidden = saved[QStringLiteral("hidden")].toStringList()};
  for (const Layout::Band& band : layout.bands) {
    changes.band_shares << band.share * kFineness;
    for (const Layout::Panel& panel : band.panels) changes.panel_shares << panel.share * kFineness;
  }
  ReadShares(saved[QStringLiteral("bands")], changes.band_shares);
  ReadShares(saved[QStringLiteral("panels")], changes.panel_shares);
  const QVariantMap moved = saved[QStringLiteral("moved")].toMap();
  for (const auto& [view, panel] : moved.asKeyValueRange()) {
    if (panel.toUInt() < changes.panel_shares.size() || panel.toUInt() == kDetached)
      changes.moved[view.toStdString()] = panel.toUInt();
  }
  return changes;
}

QVariantMap LayoutChanges::Saved() const {
  QVariantMap places;
  for (const auto& [view, panel] : moved) places[ToQt(view)] = static_cast<uint>(panel);
  return {{QStringLiteral("bands"), QVariantList(band_shares.begin(), band_shares.end())},
          {QStringLiteral("panels"), QVariantList(panel_shares.begin(), panel_shares.end())},
          {QStringLiteral("hidden"), hidden},
          {QStringLiteral("moved"), places}};
}

}  // namespace loopscope::gui
