#include "vm/packed_weights.h"

#include "ir/make_expr.h"

namespace loopscope::inline vm {

NDArray PackedWeightsNode::Defer(PackedArgs args) const {
  const auto type = args[kFunctionArgument + 1].As<Ref<TensorTypeNode>>();
  Shape shape;
  for (const PrimExpr& extent : type->shape) shape.push_back(ConstantInt(extent).value_or(-1));
  std::vector<NDArray> inputs;
  for (const PackedValue& input : args.subspan(kFirstInput)) inputs.push_back(input.As<NDArray>());

  const auto fill =
      [inputs, packings = packings_, frame = args[2].As<int>(), index = args[3].As<int64_t>(),
       function = args[kFunctionArgument].As<PackedFunc>()](const NDArrayNode& result) {
        std::vector<NDArray> tensors;
        tensors.reserve(inputs.size() + 1);
        for (const NDArray& input : inputs) tensors.push_back(input->Loaded());
        tensors.emplace_back(&result);
        const Timer timer = Timer::Start(kHostDevice);
        RetValue ignored;
        function.CallPacked(std::vector<PackedValue>(tensors.begin(), tensors.end()), &ignored);
        timer->Stop();
        packings->push_back({static_cast<size_t>(index), frame, timer});
      };
  return make_object<NDArrayNode>(fill, shape, type->dtype);
}

void PackedWeightsNode::PackOnce(PackedArgs args, RetValue* rv) {
  const auto self = args[0].As<VirtualMachine*>()->GetOrCreateExtension<PackedWeightsNode>();
  const auto site = static_cast<size_t>(args[1].As<int64_t>());
  if (site >= self->by_site_.size()) self->by_site_.resize(site + 1);
  if (!self->by_site_[site]) self->by_site_[site] = self->Defer(args);
  *rv = self->by_site_[site];
}

}  // namespace loopscope::inline vm
