#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "document/document.h"

namespace loopscope::gui {

class TimelineView;

/// What a view is made from.
struct ViewContext {
  Document& document;
  TimelineView& timeline;
  const char* name;
  const QString& title;
};

struct ViewEntry {
  const char* name;  ///< For scripts, app/layouts.cpp and saved layouts, so it must never change.
  QString title;
  std::function<QWidget*(const ViewContext&)> make;
  /// Whether the document has something for it to show.
  bool (*is_offered)(const Document&);
  bool is_in_analyse_menu = false;
};

/// Every view, in the order of the menus.
std::vector<ViewEntry> ViewTable();

}  // namespace loopscope::gui
