#pragma once

#include "frontend/onnx/model_graph.h"

namespace loopscope::inline frontend::onnx_model {

/// Builds a module with the model's kernels and a `main`, in which each name scope and each node is
/// a frame, and writes the text that stands for its source.
Program BuildFrames(const onnx::ModelProto& model, const ModelGraph& graph, bool with_kernels,
                    const Bindings& bindings);

}  // namespace loopscope::inline frontend::onnx_model
