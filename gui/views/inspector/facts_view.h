#pragma once

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// What the latest run measured and how, or what a trace says of itself.
class FactsView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit FactsView(const Document& document);
};

}  // namespace loopscope::gui
