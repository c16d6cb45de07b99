#pragma once

#include <string>
#include <vector>

#include "support/source_position.h"

namespace loopscope::inline support {

/// A node of a model or a call in a script, as plain data that front ends make and records keep.
struct DataflowNode {
  FrameId frame = kNoFrame;
  std::string name;  ///< A model's has slashes after its scopes.
  std::string op;
  std::vector<FrameId> inputs;       ///< The nodes whose results it reads.
  std::vector<std::string> outputs;  ///< As a model names them.
  int index = 0;                     ///< In a model's file.
  bool is_constant = false;
};

}  // namespace loopscope::inline support
