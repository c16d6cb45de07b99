#pragma once

#include <onnx/defs/parser.h>

#include <map>
#include <random>

#include "frontend/onnx/reader.h"
#include "ops/library/common.h"
#include "runtime/npy.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

/// Skips the test if this machine has no ONNX Runtime, or under CI fails it.
#define REQUIRE_ONNX_RUNTIME()                                                        \
  do {                                                                                \
    const BackendStatus status = ::loopscope::test::Backends().Load(kRuntimeBackend); \
    if (status.backend == nullptr && qEnvironmentVariableIsEmpty("CI"))               \
      QSKIP("there is no ONNX Runtime");                                              \
    QVERIFY2(status.backend != nullptr, status.reason.c_str());                       \
  } while (false)

/// Seeded by its shape and range, and whole for an integer type.
inline NDArray Random(const char* dtype, const Shape& shape, double low = -1, double high = 1) {
  NDArray tensor = Zeros(shape, DataType::Parse(dtype).value_or(DataType()));
  std::mt19937 random(tensor->size() + std::lround(100 * (high - low)));
  for (int64_t i = 0; i < tensor->size(); ++i) {
    const double value = low + (high - low) * std::ldexp(static_cast<double>(random()), -32);
    tensor->Set(i, tensor->dtype().is_float() ? value : std::round(value));
  }
  return tensor;
}

inline NDArray Scalar(const char* dtype, double value) { return Random(dtype, {}, value, value); }

/// A model whose nodes are in ONNX's text form, where `_` is a value that is left out. Its results
/// are those whose names start with y.
struct TextModel {
  using Tensors = std::map<std::string, NDArray>;

  std::string nodes;
  Tensors inputs;
  Tensors weights;
  std::vector<std::string> names;  ///< Of the first nodes.
  int opset = 21;

  static int CodeOf(DataType dtype) {
    int code = 1;
    while (ops::RunnableType(code) != dtype) ++code;
    return code;
  }

  onnx::ModelProto Proto() const {
    onnx::ModelProto model;
    const std::string text = fmt::format(
        R"(<ir_version: 10, opset_import: ["" : {}, "com.microsoft" : 1]> g (float[] x) => (float[] y) {{ {} }})",
        opset, nodes);
    const auto status = onnx::OnnxParser::Parse(model, text.c_str());
    if (!status.IsOK()) qFatal("%s", status.ErrorMessage().c_str());
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.clear_input();
    graph.clear_output();
    for (size_t index = 0; onnx::NodeProto & node : *graph.mutable_node()) {
      if (index < names.size()) node.set_name(names[index++]);
      std::ranges::replace(*node.mutable_input(), "_", "");
      std::ranges::replace(*node.mutable_output(), "_", "");
      for (const std::string& name : node.output()) {
        if (name.starts_with('y')) graph.add_output()->set_name(name);
      }
    }
    for (const auto& [name, tensor] : inputs) {
      onnx::ValueInfoProto& input = *graph.add_input();
      input.set_name(name);
      onnx::TypeProto::Tensor& type = *input.mutable_type()->mutable_tensor_type();
      type.set_elem_type(CodeOf(tensor->dtype()));
      type.mutable_shape();
      for (const int64_t extent : tensor->shape())
        type.mutable_shape()->add_dim()->set_dim_value(extent);
    }
    for (const auto& [name, tensor] : weights) {
      onnx::TensorProto& weight = *graph.add_initializer();
      weight.set_name(name);
      weight.set_data_type(CodeOf(tensor->dtype()));
      for (const int64_t extent : tensor->shape()) weight.add_dims(extent);
      weight.set_raw_data(tensor->data(), tensor->bytes().size());
    }
    return model;
  }

  /// Writes the inputs too, and names them in `settings`. It returns the model's path.
  std::string Write(const Scratch& scratch, RunSettings& settings,
                    const onnx::ModelProto& model) const {
    for (const auto& [name, tensor] : inputs)
      settings.inputs[name] = scratch.Write(name + ".npy", EncodeNpy(*tensor));
    return scratch.Write("model.onnx", model.SerializeAsString());
  }

  ProfileResult Run(const onnx::ModelProto& model, RunSettings settings) const {
    const Scratch scratch;
    const std::string path = Write(scratch, settings, model);
    return Profile(ReadOnnxModel(path, {.inputs = settings.inputs}), settings, Backends());
  }

  /// Once, for its results.
  ProfileResult RunOn(const std::string& backend) const {
    return Run(Proto(), {.backends = {backend}, .threads = 2, .repeat = 1, .sampler = "off"});
  }
};

}  // namespace loopscope::test
