#include "frontend/onnx/model_graph.h"

#include <unordered_map>

#include "frontend/onnx/tensor_file.h"
#include "ops/fold_batch_norm.h"
#include "ops/library/quantised.h"

namespace loopscope::inline frontend::onnx_model {
namespace {

bool IsStandard(const std::string& domain) { return domain.empty() || domain == "ai.onnx"; }

// Without the position, which would be in the kernel that folded a constant.
std::string CauseOf(const Error& error) {
  return error.file().empty() ? error.message() : error.what();
}

// As the table of operators has it.
std::string FullTypeOf(const onnx::NodeProto& node) {
  return IsStandard(node.domain()) ? node.op_type() : node.domain() + "." + node.op_type();
}

std::optional<std::string> WhyUnsupported(const onnx::NodeProto& node) {
  const std::string type = FullTypeOf(node);
  if (type == "If" || ops::Operators().contains(type)) return std::nullopt;
  return fmt::format("the operator {} is not supported", type);
}

void AddInnerBlockers(const onnx::NodeProto& node, std::vector<std::string>& blockers) {
  for (const onnx::AttributeProto& attribute : node.attribute()) {
    for (const onnx::NodeProto& inner : attribute.g().node()) {
      if (const std::optional<std::string> why = WhyUnsupported(inner))
        blockers.push_back(
            fmt::format("in its {}, at node {}: {}", attribute.name(), NameOf(inner), *why));
      AddInnerBlockers(inner, blockers);
    }
  }
}

class GraphReader {
 public:
  GraphReader(onnx::ModelProto& model, std::filesystem::path folder, const Bindings& bindings)
      : graph_(*model.mutable_graph()),
        folder_(std::move(folder)),
        dims_(bindings.dims),
        files_(bindings.inputs) {
    for (const onnx::OperatorSetIdProto& set : model.opset_import()) {
      if (IsStandard(set.domain())) result_.opset = set.version();
    }
    for (onnx::TensorProto& weight : *graph_.mutable_initializer())
      unread_[weight.name()] = &weight;
    for (const onnx::SparseTensorProto& weight : graph_.sparse_initializer())
      sparse_[weight.values().name()] = &weight;
  }

  ModelGraph Read() && {
    for (const onnx::ValueInfoProto& input : graph_.input()) {
      if ((!unread_.contains(input.name()) && !sparse_.contains(input.name())) ||
          files_.contains(input.name()))
        Noting("the input " + input.name(), [&] { DeclareInput(input); });
    }
    for (ModelInput& input : result_.inputs)
      Noting("the input " + input.name, [&] { BindInput(input); });
    std::vector<OrderedNode> nodes = OrderNodes(graph_);
    GroupByScope(nodes);
    for (OrderedNode& ordered : nodes) {
      ops::Graph::Current().owner = result_.nodes.size();
      ReadNode(result_.nodes.emplace_back(std::move(ordered)));
    }
    ops::Graph::Current().owner = result_.nodes.size();
    for (const onnx::ValueInfoProto& output : graph_.output()) {
      Noting("the output " + output.name(), [&] {
        const ops::Tensor tensor = Find(output.name());
        if (tensor && tensor->has_four_bits) throw InputError("a result cannot have 4 bits");
        if (tensor) result_.outputs.push_back(ops::Stored(tensor));
      });
    }
    if (std::ssize(result_.outputs) != graph_.output_size()) result_.outputs.clear();
    return std::move(result_);
  }

 private:
  void Noting(const std::string& subject, const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& error) {
      result_.blockers.push_back(subject + ": " + CauseOf(error));
    }
  }

  void DeclareInput(const onnx::ValueInfoProto& info) {
    values_[info.name()] = {};
    ModelInput& input = result_.inputs.emplace_back(info.name());
    if (!info.type().has_tensor_type()) throw InputError("only tensors are supported");
    const DataType dtype = ops::ElementType(info.type().tensor_type().elem_type());
    const NDArray file = files_.contains(input.name)
                             ? given_[input.name] = ReadTensorFile(files_[input.name], input.name)
                             : nullptr;
    if (!info.type().tensor_type().has_shape()) return;
    Array<PrimExpr> shape;
    for (const auto& dim : info.type().tensor_type().shape().dim()) {
      const size_t axis = shape.size();
      if (dim.has_dim_value() && dim.dim_value() >= 0) {
        shape.push_back(IntImm(dim.dim_value()));
        continue;
      }
      const bool is_named = !dim.dim_param().empty() && dim.dim_param() != "?";
      const std::string name = is_named ? dim.dim_param() : fmt::format("{}_{}", input.name, axis);
      shape.push_back(sizes_.try_emplace(name, MakeVar(name, DataType::Int(64))).first->second);
      if (file && axis < file->shape().size()) dims_.emplace(name, file->shape()[axis]);
    }
    input.type = TensorType(shape, dtype);
  }

  void BindInput(ModelInput& input) {
    const auto* type = input.type.As<TensorTypeNode>();
    if (type == nullptr && !given_.contains(input.name)) return;
    Shape shape = type == nullptr ? given_[input.name]->shape() : Shape();
    for (const PrimExpr& extent : type != nullptr ? type->shape : Array<PrimExpr>()) {
      const auto* size = extent.As<VarNode>();
      if (size != nullptr && !dims_.contains(size->name)) return;
      shape.push_back(size != nullptr ? dims_[size->name] : ConstantInt(extent).value_or(0));
    }
    values_[input.name] = input.tensor = ops::Parameter(
        input.name, shape, type != nullptr ? type->dtype : given_[input.name]->dtype());
  }

  // Null if what should give it could not.
  ops::Tensor Find(const std::string& name) {
    if (const auto found = values_.find(name); found != values_.end()) return found->second;
    if (const auto sparse = sparse_.find(name); sparse != sparse_.end())
      return values_[name] = result_.weights.emplace_back(
                 ops::Known(DecodeSparseTensor(*sparse->second, folder_), name));
    const auto found = unread_.find(name);
    if (found == unread_.end()) throw InputError("nothing gives {}", name);
    onnx::TensorProto& weight = *found->second;
    const bool has_four_bits =
        weight.data_type() == ops::kUint4 || weight.data_type() == ops::kInt4;
    const ops::Tensor tensor = has_four_bits ? ReadNibbles(weight) : ReadWeight(weight);
    std::string().swap(*weight.mutable_raw_data());
    return values_[name] = tensor;
  }

  ops::Tensor ReadWeight(const onnx::TensorProto& weight) {
    return result_.weights.emplace_back(
        ops::Known(DecodeOnnxTensor(weight, folder_), weight.name()));
  }

  // The weight stays as the file has it, with two numbers in a byte.
  ops::Tensor ReadNibbles(onnx::TensorProto bytes) {
    const Shape shape(bytes.dims().begin(), bytes.dims().end());
    const bool is_signed = bytes.data_type() == ops::kInt4;
    bytes.clear_dims();
    bytes.add_dims(static_cast<int64_t>(CheckedByteCount(shape, 1, bytes.name()) + 1) / 2);
    bytes.set_data_type(onnx::TensorProto::UINT8);
    return ops::UnpackedNibbles(ReadWeight(bytes), shape, is_signed);
  }

  NDArray GivenValue(const ops::Tensor& tensor) const {
    const bool is_input = !tensor->body;
    if (!is_input) throw InputError("a shape depends on values that only a run would give");
    const auto found = given_.find(tensor->name);
    if (found == given_.end())
      throw InputError("a shape depends on the values of {0}; give them with --input {0}=FILE",
                       tensor->name);
    return found->second;
  }

  ops::Attribute Decode(const onnx::AttributeProto& attribute) const {
    if (attribute.has_i()) return ops::Integers{attribute.i()};
    if (attribute.has_f()) return ops::Reals{attribute.f()};
    if (attribute.has_s()) return std::vector{attribute.s()};
    if (attribute.has_t()) return ops::Known(DecodeOnnxTensor(attribute.t(), folder_));
    if (attribute.has_sparse_tensor())
      return ops::Known(DecodeSparseTensor(attribute.sparse_tensor(), folder_));
    // A writer may leave out a value that is zero or empty.
    switch (attribute.type()) {
      case onnx::AttributeProto::INT:
        return ops::Integers{0};
      case onnx::AttributeProto::FLOAT:
        return ops::Reals{0};
      case onnx::AttributeProto::INTS:
        return ops::Integers(attribute.ints().begin(), attribute.ints().end());
      case onnx::AttributeProto::FLOATS:
        return ops::Reals(attribute.floats().begin(), attribute.floats().end());
      default:
        return std::vector(attribute.strings().begin(), attribute.strings().end());
    }
  }

  // Only the branch that is taken becomes part of the model.
  ops::Tensors TakeBranch(const onnx::NodeProto& proto, const ops::Node& node) {
    const char* name = node.IntsOf(0).at(0) != 0 ? "then_branch" : "else_branch";
    const auto branch = std::ranges::find(proto.attribute(), name, &onnx::AttributeProto::name);
    if (branch == proto.attribute().end()) throw InputError("it lacks {}", name);
    for (const onnx::TensorProto& weight : branch->g().initializer())
      values_[weight.name()] = ops::Known(DecodeOnnxTensor(weight, folder_));
    for (const onnx::NodeProto& inner : branch->g().node()) Apply(inner);
    ops::Tensors results;
    for (const onnx::ValueInfoProto& output : branch->g().output())
      results.push_back(Find(output.name()));
    return results;
  }

  void DecodeAttributes(const onnx::NodeProto& proto, ops::Node& node) const {
    for (const onnx::AttributeProto& attribute : proto.attribute()) {
      if (!attribute.has_g()) node.attributes.emplace(attribute.name(), Decode(attribute));
    }
  }

  // Whatever is wrong with the batch norm is found when its own turn comes.
  void FoldBatchNorm(ops::Node& convolution, const onnx::NodeProto& reader) try {
    if (reader.op_type() != "BatchNormalization" || !IsStandard(reader.domain()) ||
        reader.output_size() != 1)
      return;
    ops::Node norm;
    norm.inputs.resize(reader.input_size());
    for (int i = 1; i < reader.input_size(); ++i) norm.inputs[i] = Find(reader.input(i));
    DecodeAttributes(reader, norm);
    if (ops::FoldBatchNorm(convolution, norm)) folded_.insert(&reader);
  } catch (const Error&) {
    return;
  }

  void Apply(const onnx::NodeProto& proto, const onnx::NodeProto* only_reader = nullptr) {
    for (const std::string& name : proto.output()) values_[name] = {};
    if (const std::optional<std::string> why = WhyUnsupported(proto)) throw InputError("{}", *why);
    ops::Node node;
    node.opset = result_.opset;
    node.output_count = proto.output_size();
    node.value_of = [this](const ops::Tensor& tensor) { return GivenValue(tensor); };
    bool is_known = true;
    for (const std::string& name : proto.input()) {
      node.inputs.push_back(name.empty() ? ops::Tensor() : Find(name));
      is_known = is_known && (name.empty() || node.inputs.back());
    }
    if (!is_known) return;
    if (folded_.contains(&proto)) {
      values_[proto.output(0)] = node[0];
      return;
    }
    if (proto.op_type() == "Conv" && only_reader != nullptr) FoldBatchNorm(node, *only_reader);
    DecodeAttributes(proto, node);
    const ops::Tensors results = proto.op_type() == "If"
                                     ? TakeBranch(proto, node)
                                     : ops::Operators().at(FullTypeOf(proto))(node);
    node.RequireAllRead();
    for (int i = 0; i < proto.output_size(); ++i) {
      if (proto.output(i).empty()) continue;
      if (i >= std::ssize(results)) throw InputError("its output {} is not supported", i);
      values_[proto.output(i)] = results[i];
    }
  }

  void ReadNode(ModelNode& node) {
    if (!node.is_live) return;
    const std::vector<ops::Tensor>& tensors = ops::Graph::Current().tensors;
    const size_t first = tensors.size();
    try {
      if (node.closes_cycle) {
        for (const std::string& name : node.proto->output()) values_[name] = {};
        throw InputError("it is part of a cycle");
      }
      Apply(*node.proto, node.only_reader);
    } catch (const Error& error) {
      node.blockers.push_back(CauseOf(error));
    } catch (const std::out_of_range&) {
      node.blockers.emplace_back("its inputs and attributes do not fit each other");
    }
    node.is_in_weights = folded_.contains(node.proto);
    for (const std::string& name : node.proto->output()) {
      const ops::Tensor& tensor = values_[name];
      node.is_constant = tensor && tensor->is_constant;
      const std::string& type = node.output_types.emplace_back(
          tensor ? TensorTypeText(tensor.dtype(), tensor.shape()) : "");
      node.results += (node.results.empty() || type.empty() ? "" : ", ") + type;
    }
    if (node.results.empty()) return AddInnerBlockers(*node.proto, node.blockers);
    if (const auto input = values_.find(node.proto->input().empty() ? "" : node.proto->input(0));
        input != values_.end() && input->second)
      node.input_shape = input->second.shape();
    for (const ops::Tensor& tensor : std::span(tensors).subspan(first)) {
      if (tensor->terms > 0 && !tensor->is_constant)
        node.flops =
            node.flops.value_or(0) + 2 * tensor->terms * static_cast<double>(tensor.size());
      if (!tensor->caveat.empty()) node.caveat = tensor->caveat;
    }
  }

  onnx::GraphProto& graph_;
  std::filesystem::path folder_;
  std::map<std::string, int64_t> dims_;
  std::map<std::string, std::string> files_;
  std::map<std::string, Var> sizes_;
  std::map<std::string, NDArray> given_;
  std::unordered_map<std::string, onnx::TensorProto*> unread_;
  std::unordered_map<std::string, const onnx::SparseTensorProto*> sparse_;
  std::unordered_map<std::string, ops::Tensor> values_;
  std::unordered_set<const onnx::NodeProto*> folded_;
  ModelGraph result_;
};

}  // namespace

ModelGraph ApplyOperators(onnx::ModelProto& model, const std::filesystem::path& folder,
                          const Bindings& bindings) {
  return GraphReader(model, folder, bindings).Read();
}

}  // namespace loopscope::inline frontend::onnx_model
