#include "vm/device_tensors.h"

#include "vm/builtins.h"
#include "vm/packed_weights.h"

namespace loopscope::inline vm {

void DeviceTensorsNode::Allocate(PackedArgs args, RetValue* rv) {
  *rv = AllocatingFor(args[1].As<std::string_view>(), [&] {
    auto [dtype, shape] = TypeFromArguments(args.subspan(2));
    return make_object<NDArrayNode>(std::move(shape), dtype, args[0].As<Accelerator*>()->pool());
  });
}

void DeviceTensorsNode::AllocateInput(PackedArgs args, RetValue* rv) {
  const auto self = args[0].As<VirtualMachine*>()->GetOrCreateExtension<DeviceTensorsNode>();
  const auto* like = args[4].AsObject<NDArrayNode>();
  if (like == nullptr)
    throw InputError("{} must be a tensor, but is {}", args[2].As<std::string_view>(),
                     args[4].Describe());
  NDArray& kept = self->inputs_[{args[3].As<int64_t>(), like->shape()}];
  if (!kept || kept->dtype() != like->dtype()) {
    kept = AllocatingFor(args[2].As<std::string_view>(), [&] {
      return make_object<NDArrayNode>(like->shape(), like->dtype(),
                                      args[1].As<Accelerator*>()->NewPool());
    });
  }
  *rv = kept;
}

void DeviceTensorsNode::UploadOnce(PackedArgs args, RetValue* rv) {
  VirtualMachine& vm = *args[0].As<VirtualMachine*>();
  const auto constant = args[5].As<NDArray>();
  NDArray& kept = vm.GetOrCreateExtension<DeviceTensorsNode>()->constants_[constant.get()];
  if (!kept) {
    Accelerator& device = *args[1].As<Accelerator*>();
    const NDArray loaded = constant->Loaded();
    const Timer timer = Timer::Start(kHostDevice);
    kept = AllocatingFor(args[2].As<std::string_view>(),
                         [&] { return device.Upload(loaded, device.NewPool()); });
    timer->Stop();
    vm.GetOrCreateExtension<PackedWeightsNode>()->AddPacking(
        {static_cast<size_t>(args[4].As<int64_t>()), args[3].As<int>(), timer});
  }
  *rv = kept;
}

}  // namespace loopscope::inline vm
