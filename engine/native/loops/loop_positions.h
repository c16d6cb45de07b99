#pragma once

#include <functional>

#include "native/loops/machine_function.h"

namespace loopscope::native {

/// The lines of a file, or none if it cannot be read.
using LinesOfFile = std::function<std::span<const std::string_view>(const std::string& path)>;

/// Where each machine loop was written: the calls through which it was inlined, and last the first
/// line of the loop itself. It is empty where that is not known. `sources` has an entry for each
/// instruction.
std::vector<InlineStack> FindLoopPositions(const MachineFunction& function,
                                           std::span<const InlineStack> sources,
                                           const LinesOfFile& lines_of);

/// Whether code is in the same copy of the same function as the last frame of `position`, or in
/// what that copy calls.
bool IsInCopy(const InlineStack& source, const InlineStack& position);

}  // namespace loopscope::native
