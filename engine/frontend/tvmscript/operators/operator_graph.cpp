#include "frontend/tvmscript/operators/operator_graph.h"

#include "builder/relax.h"
#include "frontend/onnx/tensor_file.h"
#include "frontend/tvmscript/evaluator.h"
#include "ir/integer_ops.h"
#include "ir/printer/script.h"
#include "ir/visit.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

// An operand has no shape yet, for a reason that is no fault of this operator.
struct Waiting : std::exception {};

GraphType TypeOfTensor(const Tensor& tensor) {
  Array<PrimExpr> extents;
  for (const int64_t extent : tensor.shape()) extents.push_back(IntImm(extent));
  return TensorType(extents, tensor.dtype());
}

}  // namespace

int64_t OperatorGraph::SizeOf(const PrimExpr& size) const {
  SizeBindings sizes;
  WalkNodes<VarNode>(size, [&](const VarNode& var) {
    if (const auto found = bindings_.dims.find(var.name); found != bindings_.dims.end()) {
      sizes[&var] = found->second;
    } else if (!bindings_.is_for_run) {
      throw Waiting();
    }
  });
  return EvaluateSize(size, sizes);
}

void OperatorGraph::TakeSizesFromFile(const GraphVar& parameter) {
  const auto* type = parameter->type.As<TensorTypeNode>();
  const auto file = bindings_.inputs.find(parameter->name);
  if (type == nullptr || file == bindings_.inputs.end()) return;
  NDArray given;
  for (size_t axis = 0; axis < type->shape.size(); ++axis) {
    const auto* size = type->shape[axis].As<VarNode>();
    if (size != nullptr && !given) given = ReadTensorFile(file->second, file->first);
    if (size != nullptr && axis < given->shape().size())
      bindings_.dims.emplace(size->name, given->shape()[axis]);
  }
}

OperatorGraph::Item OperatorGraph::OfType(const GraphType& type, const std::string& name) {
  if (const auto* tuple = type.As<TupleTypeNode>()) {
    std::vector<Item> fields;
    for (const GraphType& field : tuple->fields) fields.push_back(OfType(field, name));
    return {.fields = fields};
  }
  const auto* tensor = type.As<TensorTypeNode>();
  if (tensor == nullptr)
    return {.problem =
                fmt::format("{} is not declared as a tensor with a shape and a dtype", name)};
  if (!tensor->dtype.is_runnable())
    return {.problem = fmt::format("the type {} cannot be run", ToString(tensor->dtype))};
  try {
    Shape shape;
    for (const PrimExpr& extent : tensor->shape) shape.push_back(SizeOf(extent));
    return {ops::Parameter("", shape, tensor->dtype)};
  } catch (const Waiting&) {
    return {};
  } catch (const Error& error) {
    return {.problem = error.message()};
  }
}

OperatorGraph::Item OperatorGraph::ItemOf(const GraphExpr& value) {
  if (const auto* constant = value.As<ConstantNode>()) return {ops::Known(constant->data)};
  if (const auto* tuple = value.As<TupleNode>()) {
    std::vector<Item> fields;
    for (const GraphExpr& field : tuple->fields) fields.push_back(ItemOf(field));
    return {.fields = fields};
  }
  if (const auto* item = value.As<TupleGetItemNode>()) {
    const Item tuple = ItemOf(item->tuple);
    if (!tuple.fields) return {.problem = tuple.problem};
    return item->index < std::ssize(*tuple.fields) ? (*tuple.fields)[item->index]
                                                   : Item{.problem = "the tuple has no such item"};
  }
  if (value.As<PrimValueNode>() != nullptr) return {.problem = "a number is given for a tensor"};
  return items_[value.get()];
}

Tensors OperatorGraph::TensorsOf(const GraphExpr& value) {
  const Item whole = ItemOf(value);
  Tensors tensors;
  for (const Item& item : whole.fields.value_or(std::vector{whole})) {
    if (item.fields) throw InputError("a tuple is given for a tensor");
    if (!item.tensor && item.problem.empty()) throw Waiting();
    if (!item.tensor) throw InputError("{}", item.problem);
    tensors.push_back(item.tensor);
  }
  return tensors;
}

void OperatorGraph::Bind(const Item& item, const GraphExpr& value) {
  if (item.tensor && kernels_) kernels_->Bind(item.tensor, value);
  for (int64_t i = 0; item.fields && i < std::ssize(*item.fields); ++i)
    Bind((*item.fields)[i], TupleGetItem(value, i));
}

void OperatorGraph::Define(const GraphVar& var, const GraphExpr& value) {
  if (keeps_text()) return;
  if (is_planned_) return Bind(parameters_.at(next_var_++), var);
  if (!value) TakeSizesFromFile(var);
  const bool is_blocked = value.As<UnknownGraphExprNode>() != nullptr;
  const bool is_opaque = !value || is_blocked || value.As<GraphCallNode>() != nullptr ||
                         value.As<GraphIfNode>() != nullptr;
  Item item = is_opaque ? OfType(var->type, var->name) : ItemOf(value);
  if (is_blocked) item.problem.clear();
  parameters_.push_back(is_opaque ? item : Item());
  items_[vars_.emplace_back(var).get()] = std::move(item);
}

void OperatorGraph::Trace(Applied& applied, const std::string& name, Arguments& arguments) {
  const GraphOperator& op = *FindGraphOperator(name);
  OperatorCall call(arguments, {[this](const GraphExpr& value) { return TensorsOf(value); },
                                [this](const PrimExpr& size) { return SizeOf(size); }});
  ops::Graph::Current().owner = applied.owner;
  try {
    const Tensors results = op.apply(call);
    arguments.RequireAllUsed();
    Array<GraphType> types;
    for (const Tensor& result : results) types.push_back(TypeOfTensor(result));
    applied.type = op.gives_tuple ? TupleType(types) : types[0];
    applied.results = results;
  } catch (const Waiting&) {
    return;
  } catch (const Error& error) {
    throw InputError("{}: {}", name, error.message());
  } catch (const std::out_of_range&) {
    throw InputError("{}: its arguments do not fit each other", name);
  }
}

// One that nothing but other operators reads is bound to an empty tuple.
GraphExpr OperatorGraph::Results(const Applied& applied, bool is_tuple) {
  if (!applied.results)
    return vars_.emplace_back(relax::Emit("blocked", Tuple({}), make_object<OtherTypeNode>()));
  Array<GraphExpr> values;
  for (const Tensor& result : *applied.results) {
    const auto stored = stored_.find(result.get());
    const GraphExpr value =
        kernels_ && stored != stored_.end() ? kernels_->ValueOf(stored->second) : nullptr;
    values.push_back(
        value ? value : vars_.emplace_back(relax::Emit("fused", Tuple({}), TypeOfTensor(result))));
    if (!is_planned_) items_[values.back().get()] = {result};
  }
  return is_tuple ? Tuple(values) : values[0];
}

GraphExpr OperatorGraph::Apply(const python::Expr& call, const std::string& name,
                               const std::function<Arguments()>& read) {
  const bool is_tuple = FindGraphOperator(name)->gives_tuple;
  Applied& applied = applied_[&call];
  if (!is_planned_) {
    try {
      Arguments arguments = read();
      applied.owner = names_.size();
      names_.push_back(name.substr(name.rfind('.') + 1));
      calls_.push_back(&call);
      Trace(applied, name, arguments);
    } catch (const Error& error) {
      applied.problem = error.message();
      throw;
    }
    return Results(applied, is_tuple);
  }
  read();  // It builds the calls that are nested in this one.
  auto frame = make_object<OperatorFrameNode>();
  frame->results = BriefText(AsWritten(call));
  frame->name = frame->full_name = frame->op_type = name;
  frame->arguments = call.source;
  if (kernels_ && applied.results) frame->fate = kernels_->FateOf(applied.owner);
  const Located here(call);
  const With entered{Ref<OperatorFrameNode>(frame)};
  ops::SourceWriter source = ops::SourceWriter::Silent();
  if (kernels_) kernels_->Emit(applied.owner, source);
  return Results(applied, is_tuple);
}

GraphType OperatorGraph::AsWritten(const python::Expr& call) const {
  const auto found = applied_.find(&call);
  if (found == applied_.end()) return nullptr;
  if (!found->second.problem.empty()) throw InputError("{}", found->second.problem);
  return found->second.type;
}

void OperatorGraph::Plan(const GraphFuncNode& function, const ops::KernelCalls::Namer& name) {
  is_planned_ = true;
  if (!bindings_.is_for_run) return;
  Tensors outputs;
  const auto store = [&](const auto& self, const Item& item) -> void {
    for (const Item& field : item.fields.value_or(std::vector<Item>())) self(self, field);
    if (!item.tensor || stored_.contains(item.tensor.get())) return;
    ops::Graph::Current().owner = item.tensor->owner;
    outputs.push_back(stored_[item.tensor.get()] = ops::Stored(item.tensor));
  };
  WalkBindings(function.body, [&](const Binding& binding) {
    Array<GraphExpr> read;
    if (const auto* call = binding->value.As<GraphCallNode>()) read = call->args;
    if (const auto* branch = binding->value.As<GraphIfNode>())
      read = {branch->condition, branch->then_branch->result, branch->else_branch->result};
    store(store, ItemOf(Tuple(read)));
  });
  store(store, ItemOf(function.body->result));
  std::vector<ops::KernelCalls::Owner> owners;
  owners.reserve(names_.size());
  for (size_t i = 0; i < names_.size(); ++i)
    owners.push_back({names_[i], fmt::format("line{}", calls_[i]->position.line)});
  if (!owners.empty()) kernels_.emplace(ops::Graph::Current(), outputs, owners, name);
}

void OperatorGraph::BuildKernels() const {
  if (!kernels_) return;
  const Located restored(IRBuilder::Current().position(), IRBuilder::Current().end_line());
  ops::SourceWriter source = ops::SourceWriter::Silent();
  kernels_->BuildKernels(source, bindings_.target, [this](size_t owner) {
    IRBuilder::Current().SetPosition(calls_[owner]->position, calls_[owner]->end_line);
  });
}

}  // namespace loopscope::inline frontend::tvmscript
