#pragma once

#include <map>

#include "backend/accelerator.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline vm {

/// Captures the functions of `OutlineLaunches` as graphs, and replays them.
///
/// There is a graph for each function and each set of shapes, addresses and numbers that it is
/// called with. A replayed kernel does not reach the VM's instrument, so a timed graph has timers
/// of its own. A replay's results are overwritten by the next.
class DeviceGraphsNode final : public VMExtensionNode {
 public:
  enum class Mode : uint8_t { kPlain, kReplay, kTimedReplay };

  struct TimedReplay {
    Timer launch;  ///< On the host.
    std::span<const Instruction* const> calls;
    std::vector<Timer> timers;  ///< One for each call.
  };

  static Ref<DeviceGraphsNode> Create() { return make_object<DeviceGraphsNode>(); }

  /// The builtin `launch`: (vm, device, function, inputs...).
  static void Launch(PackedArgs args, RetValue* rv);

  void SetMode(Mode mode) { mode_ = mode; }
  size_t graph_count() const { return graphs_.size(); }

  /// Those since the last call. Their timers must be read before the next timed run.
  std::vector<TimedReplay> TakeReplays() { return std::exchange(replays_, {}); }
  /// What the host has spent on launching since the last call, in any mode.
  int64_t TakeLaunchNanos() { return std::exchange(launch_ns_, 0); }

  LOOPSCOPE_FINAL_OBJECT("runtime.DeviceGraphs", DeviceGraphsNode, VMExtensionNode);

 private:
  struct Graph {
    std::unique_ptr<DeviceGraph> captured;
    RetValue results;
    std::vector<const Instruction*> calls;
  };

  Graph Capture(VirtualMachine& vm, Accelerator& device, const PackedFunc& function,
                PackedArgs inputs) const;
  RetValue Replay(PackedArgs args);

  Mode mode_ = Mode::kPlain;
  std::map<std::vector<int64_t>, Graph> graphs_;
  std::vector<TimedReplay> replays_;
  int64_t launch_ns_ = 0;
};

}  // namespace loopscope::inline vm
