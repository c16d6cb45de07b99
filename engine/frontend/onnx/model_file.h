#pragma once

#include <onnx/onnx_pb.h>

#include <filesystem>

namespace loopscope::inline frontend::onnx_model {

/// Parses a model but for the data of its large initializers, which become external data in the
/// model's own file. False if it is damaged or cut short.
bool ParseWithoutWeights(const std::filesystem::path& path, onnx::ModelProto& model);

}  // namespace loopscope::inline frontend::onnx_model
