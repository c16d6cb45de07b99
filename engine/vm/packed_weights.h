#pragma once

#include <vector>

#include "runtime/timer.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline vm {

/// The results of calls that depend only on constants, for as long as the VM lives.
///
/// Each is worked out when a kernel first reads it, from a passing copy of its inputs. So a weight
/// that is only ever read in its packed form takes memory only in that form.
class PackedWeightsNode final : public VMExtensionNode {
 public:
  struct Packing {
    size_t function = 0;
    FrameId frame = kNoFrame;
    Timer timer;
  };

  static Ref<PackedWeightsNode> Create() { return make_object<PackedWeightsNode>(); }

  /// The builtin `pack_once`: (vm, site, frame, function index, function, type, inputs...).
  static void PackOnce(PackedArgs args, RetValue* rv);
  static constexpr size_t kFunctionArgument = 4;
  static constexpr size_t kFirstInput = 6;

  void AddPacking(Packing packing) { packings_->push_back(std::move(packing)); }
  /// Those that have been made since the last call.
  std::vector<Packing> TakePackings() { return std::exchange(*packings_, {}); }

  LOOPSCOPE_FINAL_OBJECT("runtime.PackedWeights", PackedWeightsNode, VMExtensionNode);

 private:
  NDArray Defer(PackedArgs args) const;

  std::vector<NDArray> by_site_;
  // Shared, since a result may outlive the VM.
  std::shared_ptr<std::vector<Packing>> packings_ = std::make_shared<std::vector<Packing>>();
};

}  // namespace loopscope::inline vm
