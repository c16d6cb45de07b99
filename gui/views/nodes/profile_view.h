#pragma once

#include "views/nodes/node_table.h"

namespace loopscope::gui {

/// Where each node of an ONNX Runtime profile lands in the model, and what has no partner.
class ProfileView : public NodeTable {
  Q_OBJECT

 public:
  explicit ProfileView(Document& document);

 private:
  void Fill() override;
};

}  // namespace loopscope::gui
