#include "ops/library/common.h"

#include <array>

#include "ops/library/quantised.h"
#include "ops/schedule.h"

namespace loopscope::ops {
namespace {

constexpr auto kTypeNames = std::to_array<std::string_view>(
    {"undefined",      "float32",    "uint8",          "int8",       "uint16",   "int16",
     "int32",          "int64",      "string",         "bool",       "float16",  "float64",
     "uint32",         "uint64",     "complex64",      "complex128", "bfloat16", "float8e4m3fn",
     "float8e4m3fnuz", "float8e5m2", "float8e5m2fnuz", "uint4",      "int4"});

}  // namespace

std::optional<DataType> RunnableType(int64_t code) {
  if (code < 0 || code >= std::ssize(kTypeNames)) return std::nullopt;
  const DataType dtype = DataType::Parse(kTypeNames[code]).value_or(DataType());
  return dtype.is_runnable() ? std::optional(dtype) : std::nullopt;
}

DataType ElementType(int64_t code) {
  if (const std::optional<DataType> dtype = RunnableType(code)) return *dtype;
  if (code < 0 || code >= std::ssize(kTypeNames))
    throw InputError("ONNX's element type {} is not supported", code);
  throw InputError("the element type {} is not supported", kTypeNames[code]);
}

Shape BroadcastShape(const Shape& a, const Shape& b) {
  if (a.size() < b.size()) return BroadcastShape(b, a);
  Shape shape = a;
  for (size_t axis = 0; axis < b.size(); ++axis) {
    int64_t& extent = shape[axis + a.size() - b.size()];
    if (extent != b[axis] && extent != 1 && b[axis] != 1)
      throw InputError("the shapes [{}] and [{}] cannot be broadcast together", fmt::join(a, ", "),
                       fmt::join(b, ", "));
    if (b[axis] != 1) extent = b[axis];
  }
  return shape;
}

Tensor Elementwise(const Tensors& inputs, const Formula& formula) {
  Shape shape;
  for (const Tensor& input : inputs) shape = BroadcastShape(shape, input.shape());
  return Map(shape, [&](const Index& index) {
    Index elements;
    for (const Tensor& input : inputs) elements.push_back(input.Spread(index));
    return formula(elements);
  });
}

Tensor RoundedOnce(DataType dtype, const Tensors& inputs, const Formula& formula) {
  return Elementwise(inputs, [&](Index elements) {
    for (PrimExpr& element : elements) element = Widened(element);
    const PrimExpr result = formula(elements);
    return result->dtype.is_bool() ? result : Cast(dtype, result);
  });
}

Tensor Converted(const Tensor& tensor, DataType dtype) {
  if (tensor.dtype() == dtype) return tensor;
  Tensor result = Map(tensor.shape(), [&](const Index& index) {
    return dtype.is_bool() ? Not(Equal(tensor(index), 0)) : Cast(dtype, tensor(index));
  });
  result->is_stored |= dtype == DataType::BFloat16();  // Only a store rounds to it.
  return result;
}

Tensor Widened(const Tensor& tensor) { return Converted(tensor, WorkingType(tensor.dtype())); }

// Axes that hold the same elements in both shapes are mapped group by group, which keeps divisions
// out of the indices unless axes are merged.
Tensor Reshaped(const Tensor& tensor, const Shape& shape) {
  const Shape& from = tensor.shape();
  if (Product(shape) != tensor.size())
    throw InputError("[{}] cannot be reshaped to [{}]", fmt::join(from, ", "),
                     fmt::join(shape, ", "));
  if (shape == from) return tensor;
  if (HasOneScale(tensor))
    return OnIntegers(tensor, [&](const Tensor& values) { return Reshaped(values, shape); });
  return Map(shape, [&](const Index& index) {
    Index source;
    for (int64_t begin = 0; tensor.size() > 0 && begin < std::ssize(shape);) {
      const int64_t first = std::ssize(source);
      int64_t end = begin + 1;
      int64_t last = first;
      for (int64_t have = 1, want = shape[begin]; have != want;)
        have < want ? have *= from[last++] : want *= shape[end++];
      source = Joined(source, Unflat(Flat(Part(index, begin, end), Part(shape, begin, end)),
                                     Part(from, first, last)));
      begin = end;
    }
    source.resize(from.size(), IntImm(0));
    return tensor(source);
  });
}

Tensor Transposed(const Tensor& tensor, const Axes& axes) {
  if (!std::ranges::is_permutation(axes, PlainOrder(tensor.rank())))
    throw InputError("[{}] is not an order of {} axes", fmt::join(axes, ", "), tensor.rank());
  if (const Quantised* integers = EightBitsOf(tensor)) {
    Quantised moved = *integers;
    moved.values = Transposed(integers->values, axes);
    moved.axis = std::ranges::find(axes, integers->axis) - axes.begin();
    return Dequantise(moved, tensor.dtype());
  }
  Shape shape;
  for (const int64_t axis : axes) shape.push_back(tensor.shape()[axis]);
  return Map(shape, [&](const Index& index) {
    Index source(index.size());
    for (size_t i = 0; i < axes.size(); ++i) source[axes[i]] = index[i];
    return tensor(source);
  });
}

Tensor Sliced(const Tensor& tensor, int64_t axis, int64_t begin, int64_t end) {
  axis = tensor.Axis(axis);
  if (begin < 0 || end > tensor.extent(axis))
    throw InputError("an axis of {} has no elements {} to {}", tensor.extent(axis), begin, end);
  return Map(Replaced(tensor.shape(), axis, end - begin),
             [&](const Index& i) { return tensor(Replaced(i, axis, i[axis] + begin)); });
}

Tensor ZeroPadded(const Tensor& tensor, int64_t axis, int64_t multiple, DataType dtype,
                  const Axes& order) {
  axis = tensor.Axis(axis);
  const int64_t extent = tensor.extent(axis);
  if (extent % multiple == 0) return Stored(Converted(tensor, dtype), order);
  const Tensor padded = Map(
      Replaced(tensor.shape(), axis, extent + multiple - extent % multiple),
      [&](const Index& i) { return Choose(Less(i[axis], extent), Cast(dtype, tensor(i)), 0); },
      order.empty() ? PlainOrder(tensor.rank()) : order);
  return Stored(Named(padded, "pad"), order);
}

// In halves, so that a thousand parts do not make one formula a thousand deep.
Tensor Concatenated(const Tensors& parts, int64_t axis) {
  if (parts.size() == 1) return parts[0];
  Tensor a = Concatenated(Part(parts, 0, std::ssize(parts) / 2), axis);
  Tensor b = Concatenated(Part(parts, std::ssize(parts) / 2), axis);
  if (a.size() == 0 && a.rank() != b.rank()) return b;
  axis = a.Axis(axis);
  if (a.dtype() != b.dtype() || a.rank() != b.rank() ||
      Replaced(a.shape(), axis, 0) != Replaced(b.shape(), axis, 0))
    throw InputError("{} and {} cannot be joined along axis {}",
                     TensorTypeText(a.dtype(), a.shape()), TensorTypeText(b.dtype(), b.shape()),
                     axis);
  const int64_t split = a.extent(axis);
  if (split == 0 || b.extent(axis) == 0) return split == 0 ? b : a;
  return Map(Replaced(a.shape(), axis, split + b.extent(axis)), [&](const Index& index) {
    return Choose(Less(index[axis], split), a(index),
                  b(Replaced(index, axis, index[axis] - split)));
  });
}

Axes NormalAxes(Axes axes, int64_t rank) {
  for (int64_t& axis : axes) {
    if (axis < -rank || axis >= rank)
      throw InputError("a tensor of {} dimensions has no axis {}", rank, axis);
    if (axis < 0) axis += rank;
  }
  std::ranges::sort(axes);
  if (std::ranges::adjacent_find(axes) != axes.end()) throw InputError("an axis is given twice");
  return axes;
}

Tensor ReduceOver(Reducer reducer, const Shape& shape, const Axes& axes, const Formula& formula) {
  Shape kept = shape;
  Shape reduced;
  for (const int64_t axis : axes) reduced.push_back(std::exchange(kept.at(axis), 1));
  return Reduce(reducer, kept, reduced, [&](Index index, const Index& inner) {
    for (size_t i = 0; i < axes.size(); ++i) index[axes[i]] = inner[i];
    return formula(index);
  });
}

PrimExpr AlongAxis(const Tensor& vector, const Index& index, int64_t axis, const Shape& shape) {
  if (vector.size() == 1) return vector(Index(vector.rank(), IntImm(0)));
  axis = NormalAxes({axis}, std::ssize(shape))[0];
  if (vector.shape() != Shape{shape[axis]})
    throw InputError("{} does not fit axis {} of [{}]",
                     TensorTypeText(vector.dtype(), vector.shape()), axis, fmt::join(shape, ", "));
  return vector({index[axis]});
}

Tensor Indexing(Tensor reader, const Tensor& data, const Tensor& indices) {
  if (!indices->value) reader->indexed = data.get();
  return reader;
}

void CheckKnownIndices(const Node& node, size_t input, const Shape& extents,
                       const std::function<bool(int64_t, int64_t)>& allowed) {
  if (!node[input]->value || extents.empty()) return;
  for (size_t position = 0; const int64_t index : node.IntsOf(input)) {
    const int64_t extent = extents[position++ % extents.size()];
    if (!allowed(index, extent))
      throw InputError("the index {} is outside an axis of {}", index, extent);
  }
}

PackedWeights::PackedWeights(const Tensor& weights, int64_t axis, Axes inner)
    : axis_(axis), inner_(std::move(inner)) {
  const int64_t extent = weights.extent(axis);
  block_ = extent % TileWidth(extent) == 0 ? TileWidth(extent) : extent;
  Shape shape{extent / block_};
  for (const int64_t one : inner_) shape.push_back(weights.extent(one));
  shape.push_back(block_);
  packed_ = Stored(Named(Map(
                             shape,
                             [&](const Index& index) {
                               Index source(weights.rank());
                               source[axis] = Plus(index.front() * block_, index.back());
                               for (size_t i = 0; i < inner_.size(); ++i)
                                 source[inner_[i]] = index[i + 1];
                               return weights(source);
                             },
                             PlainOrder(std::ssize(shape))),
                         "pack"));
}

PrimExpr PackedWeights::operator()(const Index& index) const {
  const bool is_whole = packed_.extent(0) == 1;
  Index packed{is_whole ? IntImm(0) : FloorDiv(index[axis_], block_)};
  for (const int64_t one : inner_) packed.push_back(index[one]);
  packed.push_back(is_whole ? index[axis_] : FloorMod(index[axis_], block_));
  return packed_(packed);
}

}  // namespace loopscope::ops
