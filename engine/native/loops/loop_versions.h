#pragma once

#include "native/loops/machine_function.h"

namespace loopscope::native {

/// For each loop, the wider one of which it is a remainder or another version; or else itself.
/// This is for code without lines. `contents` has an entry for each loop.
std::vector<int> FindMainVersions(const MachineFunction& function,
                                  std::span<const LoopContent> contents);

}  // namespace loopscope::native
