#pragma once

#include <optional>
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

  // The rest is known only of a model, and not in runs from the first release.
  std::string layer;                     ///< Its scopes, with dots between them.
  bool is_layer_inferred = false;        ///< The file names no module for it.
  std::vector<std::string> input_types;  ///< One for each of `inputs`; empty where it is not known.
  /// Its multiplications and additions, if it is a product or a convolution of known shapes.
  std::optional<double> flops;
  FrameId done_by = kNoFrame;  ///< The node under which its work is called, if it is fused.
  std::string caveat;          ///< Why the time of Loopscope's kernel for it may mislead.
};

}  // namespace loopscope::inline support
