#pragma once

#include "profiler/libraries/trials.h"

namespace loopscope::inline profiler {

/// For each kernel, by function index, the options that it may take.
using Allowed = std::map<size_t, std::vector<const Option*>>;

/// One of each kernel's options, for the least time of the whole program. A library may be spared
/// the layout changes that it needs alone, if its neighbours use its layouts too.
std::map<size_t, const Option*> ChooseOptions(const Executable& executable,
                                              const std::map<size_t, Trial>& trials,
                                              const Allowed& allowed, LayoutTimer& layouts);

std::map<size_t, const LibraryChoice*> LibraryChoices(
    const std::map<size_t, const Option*>& options);

}  // namespace loopscope::inline profiler
