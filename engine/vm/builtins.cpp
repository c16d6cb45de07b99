#include "vm/builtins.h"

#include "ir/integer_ops.h"
#include "object/registry.h"
#include "vm/device_graphs.h"
#include "vm/device_tensors.h"
#include "vm/packed_weights.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline vm {
namespace {

std::string DescribeValue(const PackedValue& value) {
  if (const auto* tensor = value.AsObject<NDArrayNode>())
    return TensorTypeText(tensor->dtype(), tensor->shape());
  return value.AsObject<VMTupleNode>() != nullptr ? "a tuple" : value.Describe();
}

// (vm, type, extents...)
void AllocTensor(PackedArgs args, RetValue* rv) {
  auto [dtype, shape] = TypeFromArguments(args.subspan(1));
  *rv = make_object<NDArrayNode>(std::move(shape), dtype, args[0].As<VirtualMachine*>()->pool());
}

NDArray AllocLike(VirtualMachine* vm, const NDArray& like) {
  return make_object<NDArrayNode>(like->shape(), like->dtype(), vm->pool());
}

// (value, description, type, extents...)
void CheckTensor(PackedArgs args, RetValue* /*rv*/) {
  const auto [dtype, shape] = TypeFromArguments(args.subspan(2));
  const auto* tensor = args[0].AsObject<NDArrayNode>();
  if (tensor == nullptr || tensor->dtype() != dtype || tensor->shape() != shape) {
    throw InputError("{} must be {}, but is {}", args[1].As<std::string_view>(),
                     TensorTypeText(dtype, shape), DescribeValue(args[0]));
  }
}

void MakeTuple(PackedArgs args, RetValue* rv) {
  auto tuple = make_object<VMTupleNode>();
  tuple->fields.assign(args.begin(), args.end());
  *rv = tuple;
}

PackedValue TupleGet(PackedValue value, int64_t index) {
  const auto* tuple = value.AsObject<VMTupleNode>();
  if (tuple == nullptr || index >= std::ssize(tuple->fields))
    throw InputError("{} has no item {}", DescribeValue(value), index);
  return tuple->fields[index].value();
}

int64_t ExtentOf(PackedValue value, int64_t axis) {
  const auto* tensor = value.AsObject<NDArrayNode>();
  if (tensor == nullptr || axis >= std::ssize(tensor->shape()))
    throw InputError("{} has no dimension {}", DescribeValue(value), axis);
  return tensor->shape()[axis];
}

bool ReadCondition(PackedValue value) {
  if (value.Is<int64_t>() || value.Is<bool>()) return value.UncheckedAs<int64_t>() != 0;
  const auto* tensor = value.AsObject<NDArrayNode>();
  if (tensor == nullptr || tensor->size() != 1)
    throw InputError("a condition must be one value, but is {}", DescribeValue(value));
  return tensor->Get(0) != 0;
}

int64_t IntegerOp(int op, int64_t a, int64_t b) {
  if (IsDivision(static_cast<BinaryOp>(op)) && b == 0)
    throw RunError({}, "a size is divided by zero");
  return ApplyToIntegers(static_cast<BinaryOp>(op), a, b, DataType::Int(64));
}

[[maybe_unused]] const bool kBuiltinsRegistered =
    Registry::Register("vm.builtin.alloc_tensor", PackedFunc(AllocTensor)) &&
    Registry::RegisterTyped("vm.builtin.alloc_like", AllocLike) &&
    Registry::Register("vm.builtin.alloc_on_device", PackedFunc(DeviceTensorsNode::Allocate)) &&
    Registry::Register("vm.builtin.alloc_input", PackedFunc(DeviceTensorsNode::AllocateInput)) &&
    Registry::Register("vm.builtin.upload_once", PackedFunc(DeviceTensorsNode::UploadOnce)) &&
    Registry::Register("vm.builtin.launch", PackedFunc(DeviceGraphsNode::Launch)) &&
    Registry::Register("vm.builtin.check_tensor", PackedFunc(CheckTensor)) &&
    Registry::Register("vm.builtin.pack_once", PackedFunc(PackedWeightsNode::PackOnce)) &&
    Registry::Register("vm.builtin.make_tuple", PackedFunc(MakeTuple)) &&
    Registry::RegisterTyped("vm.builtin.tuple_get", TupleGet) &&
    Registry::RegisterTyped("vm.builtin.extent_of", ExtentOf) &&
    Registry::RegisterTyped("vm.builtin.read_condition", ReadCondition) &&
    Registry::RegisterTyped("vm.builtin.integer_op", IntegerOp) &&
    Registry::RegisterTyped("vm.builtin.copy", [](PackedValue value) { return value; }) &&
    Registry::RegisterTyped("vm.builtin.null_value", [] {});

}  // namespace

std::pair<DataType, Shape> TypeFromArguments(PackedArgs args) {
  Shape shape;
  shape.reserve(args.size() - 1);
  for (const PackedValue& extent : args.subspan(1)) shape.push_back(extent.As<int64_t>());
  return {args[0].As<Ref<TensorTypeNode>>()->dtype, std::move(shape)};
}

}  // namespace loopscope::inline vm
