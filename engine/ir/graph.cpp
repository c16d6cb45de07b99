#include "ir/graph.h"

#include "ir/make_expr.h"

namespace loopscope::inline ir {

Array<GraphType> GraphCallNode::Outputs() const {
  if (const auto* tuple = out_type.As<TupleTypeNode>()) return tuple->fields;
  return out_type ? Array<GraphType>{out_type} : Array<GraphType>();
}

GraphType TensorType(Array<PrimExpr> shape, DataType dtype) {
  auto type = make_object<TensorTypeNode>();
  for (size_t i = 0; i < shape.size(); ++i) {
    shape.Set(i, Convert(DataType::Int(64), RequireInteger(shape[i], "an extent")));
  }
  type->shape = std::move(shape);
  type->dtype = dtype;
  return type;
}

GraphType TupleType(Array<GraphType> fields) {
  auto type = make_object<TupleTypeNode>();
  type->fields = std::move(fields);
  return type;
}

GraphVar MakeGraphVar(std::string name, GraphType type) {
  auto var = make_object<GraphVarNode>();
  var->name = std::move(name);
  var->type = std::move(type);
  return var;
}

GraphExpr Constant(NDArray data) {
  auto constant = make_object<ConstantNode>();
  constant->data = std::move(data);
  return constant;
}

GraphExpr PrimValue(PrimExpr value) {
  auto scalar = make_object<PrimValueNode>();
  scalar->value = std::move(value);
  return scalar;
}

GraphExpr Tuple(Array<GraphExpr> fields) {
  auto tuple = make_object<TupleNode>();
  tuple->fields = std::move(fields);
  return tuple;
}

GraphExpr TupleGetItem(GraphExpr tuple, int64_t index) {
  const GraphType type = TypeOf(tuple);
  if (type.As<TensorTypeNode>() != nullptr) throw InputError("a tensor is not a tuple");
  const auto* known = type.As<TupleTypeNode>();
  if (index < 0 || (known != nullptr && static_cast<size_t>(index) >= known->fields.size())) {
    throw InputError("the tuple has no item {}", index);
  }
  auto item = make_object<TupleGetItemNode>();
  item->tuple = std::move(tuple);
  item->index = index;
  return item;
}

GraphType TypeOf(const GraphExpr& expr) {
  if (const auto* var = expr.As<GraphVarNode>()) return var->type;
  if (const auto* call = expr.As<GraphCallNode>()) return call->out_type;
  if (const auto* call = expr.As<OperatorCallNode>()) return call->type;
  if (const auto* constant = expr.As<ConstantNode>()) {
    Array<PrimExpr> shape;
    for (const int64_t extent : constant->data->shape()) shape.push_back(IntImm(extent));
    return TensorType(shape, constant->data->dtype());
  }
  if (const auto* item = expr.As<TupleGetItemNode>()) {
    const GraphType type = TypeOf(item->tuple);
    const auto* tuple = type.As<TupleTypeNode>();
    return tuple != nullptr ? tuple->fields[item->index] : nullptr;
  }
  if (const auto* tuple = expr.As<TupleNode>()) {
    Array<GraphType> fields;
    for (const GraphExpr& field : tuple->fields) {
      fields.push_back(TypeOf(field));
      if (!fields.back()) return nullptr;
    }
    return TupleType(fields);
  }
  return nullptr;
}

}  // namespace loopscope::inline ir
