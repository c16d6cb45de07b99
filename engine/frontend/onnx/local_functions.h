#pragma once

#include <onnx/onnx_pb.h>

namespace loopscope::inline frontend::onnx_model {

/// Replaces each call of a function that the model defines by that function's nodes, which are
/// named below the call, as in a scope. A call that cannot be replaced is an input error.
void InlineLocalFunctions(onnx::ModelProto& model);

}  // namespace loopscope::inline frontend::onnx_model
