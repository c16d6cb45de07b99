#pragma once

#include "views/nodes/node_table.h"

namespace loopscope::gui {

/// The time of each node on each backend.
class BackendView : public NodeTable {
  Q_OBJECT

 public:
  explicit BackendView(Document& document);

 private:
  void Fill() override;
};

}  // namespace loopscope::gui
