#include "frontend/onnx/local_functions.h"

#include <map>

#include "frontend/onnx/newer_fields.h"
#include "support/error.h"

namespace loopscope::inline frontend::onnx_model {
namespace {

using Nodes = google::protobuf::RepeatedPtrField<onnx::NodeProto>;

constexpr int kOverloadOfNode = 8;
constexpr int kDefaultsOfFunction = 11;
constexpr int kOverloadOfFunction = 13;

// Writes a function's nodes for one call.
class CallWriter {
 public:
  CallWriter(const onnx::FunctionProto& function, const onnx::NodeProto& call, std::string prefix)
      : prefix_(std::move(prefix)) {
    for (int i = 0; i < function.input_size(); ++i)
      names_[function.input(i)] = i < call.input_size() ? call.input(i) : "";
    for (int i = 0; i < std::min(function.output_size(), call.output_size()); ++i) {
      if (!call.output(i).empty()) names_[function.output(i)] = call.output(i);
    }
    for (const std::string& bytes : FieldBytes(function, kDefaultsOfFunction)) {
      if (onnx::AttributeProto one; one.ParseFromString(bytes)) attributes_[one.name()] = one;
    }
    for (const onnx::AttributeProto& one : call.attribute()) attributes_[one.name()] = one;
  }

  void Rewrite(onnx::NodeProto& node) const {
    for (std::string& name : *node.mutable_input()) Rename(name);
    for (std::string& name : *node.mutable_output()) Rename(name);
    google::protobuf::RepeatedPtrField<onnx::AttributeProto> written;
    written.Swap(node.mutable_attribute());
    for (onnx::AttributeProto& attribute : written) {
      if (attribute.has_g()) Rewrite(*attribute.mutable_g());
      const auto given = attributes_.find(attribute.ref_attr_name());
      if (attribute.ref_attr_name().empty()) *node.add_attribute() = attribute;
      if (given != attributes_.end())
        (*node.add_attribute() = given->second).set_name(attribute.name());
    }
  }

 private:
  void Rename(std::string& name) const {
    const auto known = names_.find(name);
    if (!name.empty()) name = known != names_.end() ? known->second : prefix_ + name;
  }

  void Rewrite(onnx::GraphProto& graph) const {
    for (auto& value : *graph.mutable_input()) Rename(*value.mutable_name());
    for (auto& value : *graph.mutable_output()) Rename(*value.mutable_name());
    for (auto& value : *graph.mutable_initializer()) Rename(*value.mutable_name());
    for (onnx::NodeProto& node : *graph.mutable_node()) Rewrite(node);
  }

  std::string prefix_;  // Of the values that are the function's own.
  std::map<std::string, std::string> names_;
  std::map<std::string, onnx::AttributeProto> attributes_;
};

class Inliner {
 public:
  explicit Inliner(const onnx::ModelProto& model) {
    for (const onnx::FunctionProto& one : model.functions())
      functions_[{one.domain(), one.name(), FieldBytes(one, kOverloadOfFunction)}] = &one;
  }

  void InlineIn(onnx::GraphProto& graph, int depth) {
    Nodes written;
    written.Swap(graph.mutable_node());
    for (onnx::NodeProto& node : written) Append(std::move(node), graph, depth);
  }

 private:
  void Append(onnx::NodeProto node, onnx::GraphProto& graph, int depth) {
    constexpr int kDeepest = 64;
    constexpr int64_t kMostNodes = 1'000'000;
    const auto found =
        functions_.find({node.domain(), node.op_type(), FieldBytes(node, kOverloadOfNode)});
    if (found == functions_.end()) {
      for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
        if (attribute.has_g()) InlineIn(*attribute.mutable_g(), depth);
      }
      *graph.add_node() = std::move(node);
      return;
    }
    const onnx::FunctionProto& function = *found->second;
    nodes_ += function.node_size() + 1;
    if (depth > kDeepest || nodes_ > kMostNodes)
      throw InputError("its function {} calls itself, or expands to over {} nodes", function.name(),
                       kMostNodes);
    const CallWriter writer(function, node, fmt::format("{}#{}.", function.name(), ++calls_));
    const std::string scope = node.name().empty() ? node.op_type() : node.name();
    for (int index = 0; onnx::NodeProto inner : function.node()) {
      const std::string own = inner.name().substr(inner.name().rfind('/') + 1);
      inner.set_name(fmt::format("{}/{}", scope,
                                 own.empty() ? fmt::format("{}_{}", inner.op_type(), index) : own));
      writer.Rewrite(inner);
      Append(std::move(inner), graph, depth + 1);
      ++index;
    }
  }

  std::map<std::tuple<std::string, std::string, std::vector<std::string>>,
           const onnx::FunctionProto*>
      functions_;
  int64_t calls_ = 0;
  int64_t nodes_ = 0;
};

}  // namespace

void InlineLocalFunctions(onnx::ModelProto& model) {
  if (model.functions().empty()) return;
  // Only a function may have named the standard operators' version.
  for (const onnx::FunctionProto& function : model.functions()) {
    for (const onnx::OperatorSetIdProto& set : function.opset_import()) {
      if (std::ranges::count(model.opset_import(), set.domain(),
                             &onnx::OperatorSetIdProto::domain) == 0)
        *model.add_opset_import() = set;
    }
  }
  Inliner(model).InlineIn(*model.mutable_graph(), 0);
}

}  // namespace loopscope::inline frontend::onnx_model
