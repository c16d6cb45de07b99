#include "frontend/tvmscript/operators/call.h"

namespace loopscope::inline frontend::tvmscript {

Tensors OperatorCall::Inputs(size_t position, std::string_view keyword) {
  Tensors tensors;
  for (const Value& value : arguments_.Required(position, keyword).ToList()) {
    if (value.IfNode<GraphExprNode>() == nullptr) value.Reject("a tensor");
    std::ranges::copy(resolver_.tensors(GraphExpr(value.IfNode<GraphExprNode>())),
                      std::back_inserter(tensors));
  }
  return tensors;
}

Tensor OperatorCall::Input(size_t position, std::string_view keyword) {
  const Tensors tensors = Inputs(position, keyword);
  if (tensors.size() != 1) throw InputError("its argument '{}' must be one tensor", keyword);
  return tensors[0];
}

Tensor OperatorCall::First() {
  for (const char* keyword : {"data", "x1"}) {
    if (Find(0, keyword) != nullptr) return Input(0, keyword);
  }
  return Input(0, "x");
}

Tensor OperatorCall::InputOrNumber(size_t position, std::string_view keyword, DataType dtype) {
  const bool is_tensor = arguments_.Required(position, keyword).IfNode<GraphExprNode>() != nullptr;
  return is_tensor ? Input(position, keyword) : Scalar(Real(position, keyword), dtype);
}

Integers OperatorCall::Ints(size_t position, std::string_view keyword,
                            std::optional<Integers> otherwise) {
  if (otherwise && Find(position, keyword) == nullptr) return *std::move(otherwise);
  Integers numbers;
  for (const Value& value : arguments_.Required(position, keyword).ToList())
    numbers.push_back(value.If<int64_t>() != nullptr ? *value.If<int64_t>()
                                                     : resolver_.size(value.ToExpr()));
  return numbers;
}

int64_t OperatorCall::Int(size_t position, std::string_view keyword,
                          std::optional<int64_t> otherwise) {
  const Integers numbers =
      Ints(position, keyword, otherwise ? std::optional(Integers{*otherwise}) : std::nullopt);
  if (numbers.size() != 1) throw InputError("its argument '{}' must be one number", keyword);
  return numbers[0];
}

Integers OperatorCall::PerAxis(size_t position, std::string_view keyword, size_t count,
                               int64_t otherwise) {
  const Integers numbers = Ints(position, keyword, Integers{otherwise});
  return numbers.size() == 1 ? Integers(count, numbers[0]) : numbers;
}

double OperatorCall::Real(size_t position, std::string_view keyword,
                          std::optional<double> otherwise) {
  if (otherwise && Find(position, keyword) == nullptr) return *otherwise;
  const Value& value = arguments_.Required(position, keyword);
  if (const auto* real = value.If<double>()) return *real;
  if (const auto* real = value.IfNode<FloatImmNode>()) return real->value;
  return static_cast<double>(Int(position, keyword));
}

std::string OperatorCall::Text(size_t position, std::string_view keyword,
                               const std::string& otherwise) {
  const Value* value = Find(position, keyword);
  return value != nullptr && !value->ToText().empty() ? value->ToText() : otherwise;
}

DataType OperatorCall::Type(size_t position, std::string_view keyword, DataType otherwise) {
  const Value* value = Find(position, keyword);
  const auto* text = value != nullptr ? value->If<std::string>() : nullptr;
  const bool is_default =
      value == nullptr || (text != nullptr && (text->empty() || *text == "void"));
  const DataType dtype = is_default ? otherwise : value->ToDataType();
  if (!dtype.is_runnable()) throw InputError("the type {} cannot be run", ToString(dtype));
  return dtype;
}

Tensors ApplyAll(const char* name, Tensors inputs, Attributes attributes, size_t outputs) {
  constexpr int64_t kLatest = 21;
  ops::Node node;
  node.opset = kLatest;
  node.inputs = std::move(inputs);
  node.attributes = std::move(attributes);
  node.output_count = outputs;
  node.value_of = [](const Tensor&) -> NDArray {
    throw InputError("a shape depends on values that only a run would give");
  };
  return ops::Operators().at(name)(node);
}

Tensor Scalar(double value, DataType dtype) {
  return ops::Known(MakeTensor({}, dtype, Reals{value}));
}

const GraphOperator* FindGraphOperator(std::string_view name) {
  static const GraphOperators kTable = [] {
    GraphOperators table;
    for (const auto add : {AddMaths, AddManipulations, AddLayers}) add(table);
    return table;
  }();
  const auto found = name.starts_with("R.") ? kTable.find(name.substr(2)) : kTable.end();
  return found != kTable.end() ? &found->second : nullptr;
}

}  // namespace loopscope::inline frontend::tvmscript
