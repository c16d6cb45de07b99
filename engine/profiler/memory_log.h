#pragma once

#include <memory>
#include <span>
#include <vector>

#include "profiler/run_timeline.h"
#include "vm/placement.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline profiler {

/// What a VM takes from its pools and gives back, from when this is made. Every step does the same,
/// so one is enough.
class MemoryLog {
 public:
  MemoryLog(const VirtualMachine& vm, std::span<const Placement> placements);

  /// Adds `[memory]` events as PyTorch writes them, so that both have one analysis.
  void End(RunTimeline& timeline);

 private:
  std::vector<std::shared_ptr<MemoryPool>> pools_;
};

}  // namespace loopscope::inline profiler
