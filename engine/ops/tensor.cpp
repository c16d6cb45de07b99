#include "ops/tensor.h"

#include <numeric>

#include "ir/visit.h"
#include "ops/evaluate.h"
#include "ops/procedure.h"
#include "runtime/scalar.h"

namespace loopscope::ops {
namespace {

thread_local Graph* current_graph = nullptr;
// The tensors that the formula under construction has read.
thread_local std::vector<Tensor>* tensors_read = nullptr;

std::vector<Var> IndexVars(const Shape& shape, Index& index) {
  std::vector<Var> vars;
  for (const int64_t extent : shape) {
    vars.push_back(MakeVar("i", DataType::Int(32)));
    index.push_back(extent == 1 ? IntImm(0) : PrimExpr(vars.back()));
  }
  return vars;
}

Tensor Declare(const Shape& shape, DataType dtype) {
  auto node = std::make_shared<TensorNode>();
  node->shape = shape;
  node->dtype = dtype;
  node->order = PlainOrder(std::ssize(shape));
  node->owner = Graph::Current().owner;
  Array<PrimExpr> extents;
  for (const int64_t extent : shape) extents.push_back(IntImm(extent));
  node->buffer = MakeBuffer("t", extents, dtype);
  return Graph::Current().tensors.emplace_back(node);
}

void CheckSize(const Shape& shape) {
  double count = 1;
  for (const int64_t extent : shape) {
    if (extent < 0) throw InputError("a tensor would have the shape [{}]", fmt::join(shape, ", "));
    count *= static_cast<double>(std::max<int64_t>(extent, 1));
  }
  if (count > INT32_MAX)
    throw InputError("a tensor of shape [{}] has more than {} elements, which is the limit",
                     fmt::join(shape, ", "), INT32_MAX);
}

// That of the first input whose every axis is read by the result's same axis, or by none of its
// axes.
Axes InheritedOrder(const TensorNode& node) {
  for (const Tensor& input : node.inputs) {
    bool follows = input->order != node.order && input.rank() == std::ssize(node.shape);
    WalkNodes<BufferLoadNode>(node.body, [&](const BufferLoadNode& load) {
      for (size_t axis = 0; follows && load.buffer == input->buffer && axis < node.vars.size();
           ++axis) {
        for (const Var& var : node.vars)
          follows = follows && (var == node.vars[axis] || !Uses(load.indices[axis], var));
      }
    });
    if (follows) return input->order;
  }
  return node.order;
}

}  // namespace

Graph::Graph() {
  if (std::exchange(current_graph, this) != nullptr) throw MisuseError("graphs do not nest");
}

// Unlinked first, so that freeing a long chain does not recurse along it.
Graph::~Graph() {
  for (const Tensor& tensor : tensors) {
    tensor->inputs.clear();
    tensor->library_form = nullptr;
    tensor->quantised = nullptr;
    tensor->procedure = nullptr;
  }
  current_graph = nullptr;
}

Graph& Graph::Current() {
  if (current_graph == nullptr) throw MisuseError("no Graph exists on this thread");
  return *current_graph;
}

int64_t Tensor::size() const { return Product(shape()); }

int64_t Tensor::Axis(int64_t axis) const {
  if (axis < -rank() || axis >= rank())
    throw InputError("{} has no axis {}", TensorTypeText(dtype(), shape()), axis);
  return axis < 0 ? axis + rank() : axis;
}

PrimExpr Tensor::operator()(const Index& index) const {
  if (std::ssize(index) != rank())
    throw InputError("{} should have {} dimensions", TensorTypeText(dtype(), shape()),
                     index.size());
  Array<PrimExpr> indices;
  bool is_from_data = false;
  for (const PrimExpr& one : index) {
    indices.push_back(one);
    is_from_data = is_from_data || Contains<BufferLoadNode>(one);
  }
  if (node_->value && size() == 1 && !is_from_data) {
    return dtype().is_float() ? FloatImm(node_->value->Get(0), dtype())
                              : IntImm(LoadInteger(node_->value->data(), dtype()), dtype());
  }
  node_->is_stored |= is_from_data;  // Only memory has bounds to check.
  if (tensors_read != nullptr && std::ranges::count(*tensors_read, get(), &Tensor::get) == 0)
    tensors_read->push_back(*this);
  return BufferLoad(node_->buffer, indices);
}

PrimExpr Tensor::Spread(const Index& index) const {
  if (std::ssize(index) < rank()) return (*this)(index);
  Index own(index.end() - rank(), index.end());
  for (size_t axis = 0; axis < own.size(); ++axis) {
    if (shape()[axis] == 1) own[axis] = IntImm(0);
  }
  return (*this)(own);
}

Tensor Parameter(const std::string& name, const Shape& shape, DataType dtype) {
  CheckSize(shape);
  return Named(Declare(shape, dtype), name);
}

Tensor Known(const NDArray& value, const std::string& name) {
  Tensor tensor = Parameter(name, value->shape(), value->dtype());
  tensor->value = value;
  tensor->is_constant = true;
  return tensor;
}

Tensor KnownIntegers(const std::vector<int64_t>& values, Shape shape, DataType dtype) {
  const NDArray array = Zeros(std::move(shape), dtype);
  for (int64_t i = 0; i < array->size(); ++i)
    StoreInteger(array->data() + i * dtype.bytes(), dtype, values.at(i));
  return Known(array);
}

Tensor Map(const Shape& shape, const Formula& formula, const Axes& order) {
  return Reduce(
      Reducer::kNone, shape, {}, [&](const Index& index, const Index&) { return formula(index); },
      order);
}

Tensor Reduce(Reducer reducer, const Shape& shape, const Shape& reduced,
              const ReducedFormula& formula, const Axes& order) {
  CheckSize(shape);
  CheckSize(reduced);
  Index index;
  Index reduced_index;
  std::vector<Var> vars = IndexVars(shape, index);
  std::vector<Var> reduced_vars = IndexVars(reduced, reduced_index);
  std::vector<Tensor> inputs;
  const std::unique_ptr<std::vector<Tensor>, std::function<void(void*)>> reading(
      &inputs, [outer = std::exchange(tensors_read, &inputs)](void*) { tensors_read = outer; });
  const PrimExpr body = formula(index, reduced_index);
  // A formula may make an element and then not use it.
  std::erase_if(inputs, [&](const Tensor& input) {
    bool is_used = false;
    WalkNodes<BufferLoadNode>(
        body, [&](const BufferLoadNode& load) { is_used |= load.buffer == input->buffer; });
    return !is_used;
  });
  Tensor tensor = Declare(shape, body->dtype);
  tensor->vars = std::move(vars);
  tensor->reduced_vars = std::move(reduced_vars);
  tensor->reduced_shape = reduced;
  tensor->reducer = reducer;
  tensor->body = body;
  tensor->inputs = inputs;
  tensor->is_constant =
      std::ranges::all_of(inputs, [](const Tensor& input) { return input->is_constant; });
  tensor->order = order.empty() ? InheritedOrder(*tensor.get()) : order;
  if (order.empty()) FoldIfSmall(tensor);
  return tensor;
}

Tensor Computed(const Shape& shape, DataType dtype, const std::vector<Tensor>& inputs,
                std::function<void(Procedure&)> steps) {
  Tensor tensor = Map(
      shape, [&](const Index&) { return Cast(dtype, IntImm(0)); }, PlainOrder(std::ssize(shape)));
  tensor->value = nullptr;  // A scalar has been folded to that zero.
  tensor->procedure = std::move(steps);
  tensor->is_stored = true;
  for (const Tensor& input : inputs) {
    if (std::ranges::count(tensor->inputs, input.get(), &Tensor::get) == 0)
      tensor->inputs.push_back(input);
    input->is_stored = true;
    tensor->is_constant &= input->is_constant;
  }
  FoldIfSmall(tensor);
  return tensor;
}

Tensor Stored(const Tensor& tensor, Axes order) {
  if (order.empty()) order = PlainOrder(tensor.rank());
  Tensor result =
      tensor->order == order ? tensor : Named(Map(tensor.shape(), tensor, order), "layout");
  result->is_stored = true;
  return result;
}

Tensor Named(Tensor tensor, const std::string& name) {
  tensor->name = name;
  return tensor;
}

Axes PlainOrder(int64_t rank) {
  Axes order(rank);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

int64_t Product(std::span<const int64_t> extents) {
  return static_cast<int64_t>(
      std::accumulate(extents.begin(), extents.end(), uint64_t{1}, std::multiplies()));
}

}  // namespace loopscope::ops
