#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "object/ref.h"
#include "object/reflection.h"
#include "runtime/data_type.h"
#include "runtime/device.h"
#include "runtime/memory.h"

namespace loopscope::inline runtime {

using Shape = std::vector<int64_t>;

/// A dense row-major tensor. `dl_tensor()` describes it to any DLPack consumer.
///
/// It is on the device of its pool. Off the host, `data` is only an address to pass to that device.
class NDArrayNode : public Object {
 public:
  /// The elements are uninitialised. With a `pool`, the memory comes from it and returns to it.
  NDArrayNode(Shape shape, DataType dtype, std::shared_ptr<MemoryPool> pool = nullptr);
  /// It has no memory until its elements are first asked for, which calls `fill` on that thread.
  NDArrayNode(std::function<void(const NDArrayNode&)> fill, Shape shape, DataType dtype);
  NDArrayNode(const NDArrayNode&) = delete;
  NDArrayNode& operator=(const NDArrayNode&) = delete;
  ~NDArrayNode();

  const DLTensor& dl_tensor() const { return data(), tensor_; }
  const Shape& shape() const { return shape_; }
  DataType dtype() const { return tensor_.dtype; }
  bool is_on_host() const { return tensor_.device.device_type == kDLCPU; }
  std::byte* data() const {
    if (fill_) [[unlikely]]
      Load();
    return memory_.data();
  }
  std::span<std::byte> bytes() const { return {data(), byte_count_}; }
  int64_t size() const { return static_cast<int64_t>(byte_count_) / dtype().bytes(); }

  bool is_deferred() const { return static_cast<bool>(fill_); }
  /// This tensor, or if it is deferred a copy in memory, which leaves it deferred.
  Ref<NDArrayNode> Loaded() const;

  /// Elements by flat index, converted from and to the tensor's own type.
  double Get(int64_t index) const;
  void Set(int64_t index, double value) const;
  /// One element as the shortest text that reads back as the same value.
  std::string ElementText(int64_t index) const;

  void VisitAttrs(AttrVisitor* visitor) const;

  static constexpr uint32_t _type_index = TypeIndex::kRuntimeNDArray;
  LOOPSCOPE_FINAL_OBJECT("runtime.NDArray", NDArrayNode, Object);

 private:
  void Load() const;

  Shape shape_;
  size_t byte_count_ = 0;
  std::shared_ptr<MemoryPool> pool_;
  mutable std::function<void(const NDArrayNode&)> fill_;
  mutable MemoryBlock memory_;
  mutable DLTensor tensor_{};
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

}  // namespace loopscope::inline runtime
