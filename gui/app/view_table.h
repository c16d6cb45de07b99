#pragma once

#include <QWidget>
#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "document/document.h"

namespace loopscope::gui {

class TimelineView;

/// A place in a layout, whose views share it as tabs. app/layouts.cpp says where each lies.
enum class Area : uint8_t {
  kNone,  ///< The layout does not show the view, unless the user asks for it.
  kTree,
  kCode,
  kLowered,
  kLlvm,
  kAssembly,
  kBaseline,
  kTimeline,
  kResults,
  kInspector,
  kFacts,
};

/// Where a view is in the layout of each kind of document.
struct Areas {
  Area program = Area::kNone;
  Area trace = Area::kNone;
  Area table = Area::kNone;
  Area side_by_side = Area::kNone;
  Area dumps = Area::kNone;
  Area recording = Area::kNone;
  Area stacks = Area::kNone;
  Area snapshot = Area::kNone;
};

/// What a view is made from.
struct ViewContext {
  Document& document;
  TimelineView& timeline;
  const char* name;
  const QString& title;
};

struct ViewEntry {
  const char* name;  ///< For scripts and saved layouts, so it must never change.
  QString title;
  std::function<QWidget*(const ViewContext&)> make;
  Areas areas;
  bool is_in_analyse_menu = false;
  /// For a view that only some documents have: whether to show it. Nothing leaves it to the user.
  std::optional<bool> (*is_offered)(const Document&) = nullptr;
};

/// Every view, in the order of the menus and of the tabs.
std::vector<ViewEntry> ViewTable();

}  // namespace loopscope::gui
