#pragma once

#include "attribution/attribution.h"

namespace loopscope::inline attribution {

/// A model's time and arithmetic in a step, added up by layer and by type of operator. The work of
/// a node that is fused counts where its time lands.
struct ModelTotals {
  struct Total {
    std::string name;
    FrameId frame = kNoFrame;  ///< Of the layer, or of the costliest node of the type.
    int depth = 0;             ///< Of a layer.
    int nodes = 0;             ///< Those with a time.
    double ns = 0;
    /// Of its products and convolutions, if it has any and all are known.
    std::optional<double> flops;
    bool has_unknown_flops = false;

    std::optional<double> FlopsPerSecond() const {
      return flops && ns > 0 ? std::optional(1e9 * *flops / ns) : std::nullopt;
    }
  };

  /// Empty unless the program is a model with times. `sibling` is another version of the model,
  /// which may name the modules that this one has lost.
  ModelTotals(const Record& record, const Attribution& times,
              const ProgramRecord* sibling = nullptr);

  /// In the order in which they start, each before those inside it, which it includes.
  std::vector<Total> layers;
  std::vector<Total> operators;  ///< The costliest first. On ONNX Runtime, they are its own.
  double inferred_ns = 0;        ///< Of the nodes whose module no file names.
};

}  // namespace loopscope::inline attribution
