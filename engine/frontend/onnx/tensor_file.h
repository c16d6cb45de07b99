#pragma once

#include <filesystem>
#include <string_view>

#include "runtime/ndarray.h"

namespace onnx {
class SparseTensorProto;
class TensorProto;
}  // namespace onnx

namespace loopscope::inline frontend {

/// Reads a serialised ONNX `TensorProto`, as in the `.pb` files of ONNX's tests.
NDArray DecodeOnnxTensor(std::string_view bytes);

/// Its data may be in a file in or below `folder`, and nowhere else. Then the tensor is deferred.
NDArray DecodeOnnxTensor(const onnx::TensorProto& proto, const std::filesystem::path& folder);

/// With its zeros written out.
NDArray DecodeSparseTensor(const onnx::SparseTensorProto& proto,
                           const std::filesystem::path& folder);

/// An ONNX tensor if its name ends in `.pb`, else a `.npy` file. From an `.npz` archive it takes
/// the array called `name`, or else the only one.
NDArray ReadTensorFile(const std::string& path, const std::string& name = "");

}  // namespace loopscope::inline frontend
