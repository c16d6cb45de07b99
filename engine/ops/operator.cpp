#include "ops/operator.h"

#include "runtime/scalar.h"

namespace loopscope::ops {

const Tensor& Node::operator[](size_t input) const {
  if (!Has(input)) throw InputError("its input {} is missing", input);
  return inputs[input];
}

template <class Value>
const Value* Node::Find(const char* name) const {
  const auto found = attributes.find(name);
  if (found == attributes.end()) return nullptr;
  read_->insert(name);
  if (!std::holds_alternative<Value>(found->second))
    throw InputError("its attribute {} has the wrong type", name);
  return &std::get<Value>(found->second);
}

Integers Node::Ints(const char* name, std::optional<Integers> otherwise) const {
  if (const auto* values = Find<Integers>(name)) return *values;
  if (!otherwise) throw InputError("it lacks {}", name);
  return *std::move(otherwise);
}

int64_t Node::Int(const char* name, std::optional<int64_t> otherwise) const {
  const Integers values =
      Ints(name, otherwise ? std::optional(Integers{*otherwise}) : std::nullopt);
  if (values.size() != 1) throw InputError("its attribute {} must be one number", name);
  return values[0];
}

Reals Node::Floats(const char* name) const {
  const auto* values = Find<Reals>(name);
  return values != nullptr ? *values : Reals();
}

double Node::Float(const char* name, double otherwise) const {
  const Reals values = Floats(name);
  return values.empty() ? otherwise : values[0];
}

std::vector<std::string> Node::Texts(const char* name) const {
  const auto* values = Find<std::vector<std::string>>(name);
  return values != nullptr ? *values : std::vector<std::string>();
}

std::string Node::Choice(const char* name, const std::vector<std::string>& choices) const {
  const std::vector<std::string> given = Texts(name);
  if (given.empty() || given[0].empty()) return choices[0];
  if (std::ranges::count(choices, given[0]) == 0)
    throw InputError("its {} '{}' is not supported", name, given[0]);
  return given[0];
}

Tensor Node::TensorAttribute(const char* name) const {
  const auto* value = Find<Tensor>(name);
  return value != nullptr ? *value : Tensor();
}

NDArray Node::ValueOf(size_t input) const {
  const Tensor& tensor = (*this)[input];
  return tensor->value ? tensor->value : value_of(tensor);
}

Integers Node::IntsOf(size_t input) const {
  const NDArray value = ValueOf(input);
  const DataType dtype = value->dtype();
  Integers values(value->size());
  for (int64_t i = 0; i < value->size(); ++i)
    values[i] = dtype.is_float() ? RealToInteger(value->Get(i), DataType::Int(64))
                                 : LoadInteger(value->data() + i * dtype.bytes(), dtype);
  return values;
}

Reals Node::FloatsOf(size_t input) const {
  const NDArray value = ValueOf(input);
  Reals values(value->size());
  for (int64_t i = 0; i < value->size(); ++i) values[i] = value->Get(i);
  return values;
}

Integers Node::IntsOf(size_t input, const char* name, std::optional<Integers> otherwise) const {
  return Has(input) ? IntsOf(input) : Ints(name, std::move(otherwise));
}

Node Node::On(std::vector<Tensor> others) const {
  Node node = *this;
  node.inputs = std::move(others);
  return node;
}

void Node::RequireAllRead() const {
  for (const auto& [name, value] : attributes) {
    if (!read_->contains(name)) throw InputError("its attribute {} is not supported", name);
  }
}

const OperatorTable& Operators() {
  static const OperatorTable kTable = [] {
    OperatorTable table;
    for (const auto add :
         {AddElementwise, AddShapes, AddIndexing, AddReductions, AddNormalisations, AddProducts,
          AddWindows, AddResize, AddQuantisation, AddRecurrent, AddScans, AddSampling, AddAttention,
          AddQuantisedOperators, AddBlockQuantised, AddFusedOperators})
      add(table);
    return table;
  }();
  return kTable;
}

Tensor Invoke(std::string_view op, Tensors inputs, std::map<std::string, Attribute> attributes) {
  constexpr int64_t kLatestOpset = 24;
  const auto found = Operators().find(op);
  if (found == Operators().end()) throw InputError("it needs {}, which is not supported", op);
  Node node;
  node.opset = kLatestOpset;
  node.inputs = std::move(inputs);
  node.attributes = std::move(attributes);
  node.value_of = [](const Tensor&) -> NDArray {
    throw InputError("a shape depends on values that only a run would give");
  };
  return found->second(node).at(0);
}

}  // namespace loopscope::ops
