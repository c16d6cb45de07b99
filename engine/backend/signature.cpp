#include "backend/signature.h"

#include <algorithm>
#include <bit>

#include "ir/integer_ops.h"
#include "ir/make_expr.h"
#include "ir/printer/script.h"
#include "runtime/scalar.h"

namespace loopscope::inline backend {

KernelSignature::KernelSignature(PrimFunc kernel) : kernel_(std::move(kernel)) {
  for (const Param& param : kernel_->params)
    vars_.push_back(param->buffer ? param->buffer->data : param->var);
  for (size_t index = 0; index < kernel_->params.size(); ++index) {
    const Buffer buffer = kernel_->params[index]->buffer;
    if (!buffer) continue;
    for (size_t axis = 0; axis < buffer->shape.size(); ++axis) {
      AddPart({index, Part::Kind::kExtent, axis, buffer->shape[axis]});
      if (!buffer->strides.empty())
        AddPart({index, Part::Kind::kStride, axis, buffer->strides[axis]});
    }
    if (buffer->elem_offset) AddPart({index, Part::Kind::kOffset, 0, buffer->elem_offset});
  }
}

void KernelSignature::AddPart(Part part) {
  const auto* size = part.expr.As<VarNode>();
  if (size == nullptr || std::ranges::count(vars_, Var(size)) > 0)
    return checked_parts_.push_back(std::move(part));
  part.slot = vars_.size();
  vars_.emplace_back(size);
  binding_parts_.push_back(std::move(part));
}

int64_t KernelSignature::Part::ValueIn(PackedArgs args) const {
  const Shape& shape = args[param].AsObject<NDArrayNode>()->shape();
  if (kind == Kind::kExtent) return shape[axis];
  if (kind == Kind::kOffset) return 0;
  int64_t stride = 1;
  for (size_t inner = axis + 1; inner < shape.size(); ++inner) stride *= shape[inner];
  return stride;
}

int64_t KernelSignature::BindParameter(size_t index, const PackedValue& arg) const {
  const auto& param = static_cast<const ParamNode&>(*kernel_->params->items[index]);
  if (param.buffer) {
    const auto* tensor = arg.AsObject<NDArrayNode>();
    if (tensor == nullptr || tensor->dtype() != param.buffer->dtype ||
        tensor->shape().size() != param.buffer->shape.size()) {
      Reject(index, arg, {});
    }
    return std::bit_cast<int64_t>(tensor->data());
  }
  const DataType dtype = param.var->dtype;
  if (dtype.is_float() && arg.Is<double>())
    return std::bit_cast<int64_t>(RoundFloat(arg.As<double>(), dtype));
  if (!dtype.is_integer() || !(arg.Is<int64_t>() || arg.Is<bool>())) Reject(index, arg, {});
  const auto value = arg.UncheckedAs<int64_t>();
  if (WrapInteger(value, dtype) != value) Reject(index, arg, {});
  return value;
}

void KernelSignature::Bind(PackedArgs args, std::span<int64_t> slots) const {
  if (args.size() != kernel_->params.size()) {
    throw InputError("{} takes {} arguments, but got {}", kernel_->name, kernel_->params.size(),
                     args.size());
  }
  for (size_t i = 0; i < args.size(); ++i) slots[i] = BindParameter(i, args[i]);
  for (const Part& part : binding_parts_) {
    slots[part.slot] = part.ValueIn(args);
    if (WrapInteger(slots[part.slot], part.expr->dtype) != slots[part.slot])
      Reject(part.param, args[part.param], slots);
  }
  SizeBindings sizes;  // Stays empty, and so free, for a kernel with constant shapes.
  for (const Part& part : checked_parts_) {
    if (sizes.empty() && part.expr.As<IntImmNode>() == nullptr) {
      for (size_t i = 0; i < vars_.size(); ++i) sizes[vars_[i].get()] = slots[i];
    }
    if (EvaluateSize(part.expr, sizes) == part.ValueIn(args)) continue;
    if (part.kind == Part::Kind::kExtent) Reject(part.param, args[part.param], slots);
    throw InputError("{} declares strides or an offset for {} that a dense tensor does not have",
                     kernel_->name, kernel_->params[part.param]->name());
  }
}

void KernelSignature::Reject(size_t index, const PackedValue& arg,
                             std::span<const int64_t> slots) const {
  std::string sizes;
  for (size_t i = 0; i < slots.size(); ++i) {
    if (vars_[i]->dtype.is_integer())
      sizes += fmt::format("{} {} = {}", sizes.empty() ? " with" : ",", vars_[i]->name, slots[i]);
  }
  const auto* tensor = arg.AsObject<NDArrayNode>();
  throw InputError(
      "{} expects {}{}, but is given {}", kernel_->name, BriefText(kernel_->params[index]), sizes,
      tensor != nullptr ? TensorTypeText(tensor->dtype(), tensor->shape()) : arg.Describe());
}

}  // namespace loopscope::inline backend
