#pragma once

#include <QString>
#include <string>
#include <vector>

#include "document/document.h"

// Where the views lie for each task. A layout is a few bands, each band a few panels, each panel a
// row of tabs, and each tab one view or a group of related ones.

namespace loopscope::gui {

inline constexpr size_t kMaxPanels = 4;
inline constexpr size_t kMaxTabs = 6;

enum class LayoutKind : uint8_t {
  kTrace,
  kComparison,
  kSnapshot,
  kModel,
  kKernel,
  kRecording,
  kSideBySide,
  kStacks,
  kTable,
  kDumps,
};
inline constexpr size_t kLayoutKinds = 10;

struct Layout {
  struct Tab {
    std::vector<std::string> views;
    QString title;  ///< Of a group. A tab with one view has that view's title.
  };
  struct Panel {
    int share = 0;  ///< Of its band.
    std::vector<Tab> tabs;
    /// One panel of a layout takes the views that are asked for although the layout lacks them.
    bool takes_guests = false;
  };
  struct Band {
    int share = 0;  ///< Of the window.
    std::vector<Panel> panels;
  };

  const char* name;  ///< The user's changes are saved under it.
  std::vector<Band> bands;
  Qt::Orientation orientation = Qt::Vertical;  ///< Vertical bands lie one above the other.
};

Layout LayoutOf(LayoutKind kind);
LayoutKind LayoutKindFor(const Document& document, bool is_side_by_side);

/// The view that answers the first question about a document.
const char* FirstAnswer(const Document& document);

}  // namespace loopscope::gui
