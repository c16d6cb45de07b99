#include "runtime/ndarray.h"

#include <algorithm>

#include "runtime/scalar.h"

namespace loopscope::inline runtime {

NDArrayNode::NDArrayNode(std::function<void(const NDArrayNode&)> fill, Shape shape, DataType dtype)
    : shape_(std::move(shape)), fill_(std::move(fill)) {
  if (!dtype.is_runnable()) throw InputError("tensors of {} are not supported", ToString(dtype));
  byte_count_ = CheckedByteCount(shape_, dtype.bytes(), "a tensor");
  tensor_ = {.device = kHostDevice,
             .ndim = static_cast<int>(shape_.size()),
             .dtype = dtype.dl(),
             .shape = shape_.data()};
}

NDArrayNode::NDArrayNode(Shape shape, DataType dtype, std::shared_ptr<MemoryPool> pool)
    : NDArrayNode(nullptr, std::move(shape), dtype) {
  memory_ = pool ? pool->Take(byte_count_) : HostMemory(byte_count_);
  tensor_.data = memory_.data();
  if (pool) tensor_.device = pool->device();
  pool_ = std::move(pool);
}

NDArray NDArrayNode::Loaded() const {
  if (!fill_) return NDArray(this);
  NDArray copy = make_object<NDArrayNode>(shape_, dtype());
  fill_(*copy);
  return copy;
}

void NDArrayNode::Load() const {
  memory_ = std::move(Loaded()->memory_);
  tensor_.data = memory_.data();
  fill_ = nullptr;
}

NDArrayNode::~NDArrayNode() {
  if (pool_) pool_->Return(std::move(memory_));
}

double NDArrayNode::Get(int64_t index) const {
  const std::byte* address = data() + index * dtype().bytes();
  return dtype().is_float() ? LoadFloat(address, dtype())
                            : IntegerToReal(LoadInteger(address, dtype()), dtype());
}

void NDArrayNode::Set(int64_t index, double value) const {
  std::byte* address = data() + index * dtype().bytes();
  if (dtype().is_float()) {
    StoreFloat(address, dtype(), value);
  } else {
    StoreInteger(address, dtype(), RealToInteger(value, dtype()));
  }
}

std::string NDArrayNode::ElementText(int64_t index) const {
  if (dtype() == DataType::Float(64)) return fmt::to_string(Get(index));
  if (dtype().is_float()) return fmt::to_string(static_cast<float>(Get(index)));
  const int64_t value = LoadInteger(data() + index * dtype().bytes(), dtype());
  return dtype().is_signed() ? fmt::to_string(value) : fmt::to_string(static_cast<uint64_t>(value));
}

void NDArrayNode::VisitAttrs(AttrVisitor* visitor) const {
  const DataType type = dtype();
  const std::string extents = fmt::format("[{}]", fmt::join(shape_, ", "));
  visitor->Visit("dtype", &type);
  visitor->Visit("shape", &extents);
}

NDArray Zeros(Shape shape, DataType dtype) {
  NDArray tensor = make_object<NDArrayNode>(std::move(shape), dtype);
  std::ranges::fill(tensor->bytes(), std::byte{0});
  return tensor;
}

NDArray MakeTensor(Shape shape, DataType dtype, std::span<const double> values) {
  NDArray tensor = make_object<NDArrayNode>(std::move(shape), dtype);
  if (tensor->size() != std::ssize(values)) {
    throw InputError("{} values cannot fill {}", values.size(),
                     TensorTypeText(dtype, tensor->shape()));
  }
  for (int64_t i = 0; i < tensor->size(); ++i) tensor->Set(i, values[i]);
  return tensor;
}

NDArray TensorFromBytes(Shape shape, DataType dtype, std::string_view bytes) {
  double needed = dtype.bytes();
  for (const int64_t extent : shape) needed *= static_cast<double>(std::max<int64_t>(extent, -1));
  if (needed != static_cast<double>(bytes.size())) {
    throw InputError("the data is damaged or cut short: {} needs {:.0f} bytes, but {} are there",
                     TensorTypeText(dtype, shape), needed, bytes.size());
  }
  NDArray tensor = make_object<NDArrayNode>(std::move(shape), dtype);
  std::ranges::copy(std::as_bytes(std::span(bytes)), tensor->data());
  return tensor;
}

NDArray CopyTensor(const NDArrayNode& tensor) {
  NDArray copy = make_object<NDArrayNode>(tensor.shape(), tensor.dtype());
  std::ranges::copy(tensor.bytes(), copy->data());
  return copy;
}

std::string TensorTypeText(DataType dtype, std::span<const int64_t> shape) {
  return fmt::format("{}[{}]", ToString(dtype), fmt::join(shape, ", "));
}

}  // namespace loopscope::inline runtime
