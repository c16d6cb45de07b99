#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "object/ref.h"
#include "object/reflection.h"
#include "runtime/data_type.h"
#include "runtime/device.h"
#include "runtime/memory.h"

namespace loopscope {

using Shape = std::vector<int64_t>;

/// A dense row-major tensor in host memory. `dl_tensor()` describes it to any DLPack consumer.
class NDArrayNode : public Object {
 public:
  /// The elements are uninitialised. With a `pool`, the memory comes from it and returns to it.
  NDArrayNode(Shape shape, DataType dtype, std::shared_ptr<MemoryPool> pool = nullptr);
  NDArrayNode(const NDArrayNode&) = delete;
  NDArrayNode& operator=(const NDArrayNode&) = delete;
  ~NDArrayNode();

  const DLTensor& dl_tensor() const { return tensor_; }
  const Shape& shape() const { return shape_; }
  DataType dtype() const { return tensor_.dtype; }
  std::byte* data() const { return memory_.data(); }
  std::span<std::byte> bytes() const { return {memory_.data(), memory_.size()}; }
  int64_t size() const { return static_cast<int64_t>(memory_.size()) / dtype().bytes(); }

  /// Elements by flat index, converted from and to the tensor's own type.
  double Get(int64_t index) const;
  void Set(int64_t index, double value) const;
  /// One element as the shortest text that reads back as the same value.
  std::string ElementText(int64_t index) const;

  void VisitAttrs(AttrVisitor* visitor) const;

  static constexpr uint32_t _type_index = TypeIndex::kRuntimeNDArray;
  LOOPSCOPE_FINAL_OBJECT("runtime.NDArray", NDArrayNode, Object);

 private:
  Shape shape_;
  std::shared_ptr<MemoryPool> pool_;
  HostMemory memory_;
  DLTensor tensor_{};
};

using NDArray = Ref<NDArrayNode>;

NDArray Zeros(Shape shape, DataType dtype);
NDArray MakeTensor(Shape shape, DataType dtype, std::span<const double> values);
/// A copy of `bytes`, which must be exactly the elements. It is checked before anything is
/// allocated.
NDArray TensorFromBytes(Shape shape, DataType dtype, std::string_view bytes);
NDArray CopyTensor(const NDArrayNode& tensor);

/// "float32[1, 3, 32, 32]".
std::string TensorTypeText(DataType dtype, std::span<const int64_t> shape);

}  // namespace loopscope
