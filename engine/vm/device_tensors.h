#pragma once

#include <map>

#include "backend/accelerator.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline vm {

/// The tensors that stay on a device for as long as the VM lives, and the builtins that make any
/// tensor there. Each of those takes the device, and a phrase for the error if memory runs out.
class DeviceTensorsNode final : public VMExtensionNode {
 public:
  static Ref<DeviceTensorsNode> Create() { return make_object<DeviceTensorsNode>(); }

  /// `alloc_on_device`: (device, phrase, type, extents...).
  static void Allocate(PackedArgs args, RetValue* rv);
  /// `alloc_input`: (vm, device, phrase, site, tensor). The room for a copy of `tensor`. It is at
  /// one address for each site and shape, as a graph needs.
  static void AllocateInput(PackedArgs args, RetValue* rv);
  /// `upload_once`: (vm, device, phrase, frame, function index, constant). It counts as a packing.
  static void UploadOnce(PackedArgs args, RetValue* rv);

  LOOPSCOPE_FINAL_OBJECT("runtime.DeviceTensors", DeviceTensorsNode, VMExtensionNode);

 private:
  std::map<std::pair<int64_t, Shape>, NDArray> inputs_;
  std::map<const NDArrayNode*, NDArray> constants_;
};

}  // namespace loopscope::inline vm
