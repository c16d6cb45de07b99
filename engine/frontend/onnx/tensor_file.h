#pragma once

#include <string_view>

#include "runtime/ndarray.h"

namespace loopscope {

/// Reads a serialised ONNX `TensorProto`, as in the `.pb` files of ONNX's test data.
NDArray DecodeOnnxTensor(std::string_view bytes);

}  // namespace loopscope
