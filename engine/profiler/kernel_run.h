#pragma once

#include "profiler/profile.h"

namespace loopscope::inline profiler {

/// A run on Loopscope's own kernels and libraries. The entry must have no blockers, and the
/// settings must give the number of threads. If it `times_each_kernel`, it has trials even without
/// a library.
ProfileResult ProfileKernels(const Program& program, const Entry& entry,
                             const RunSettings& settings, BackendLoader& loader,
                             bool times_each_kernel, const Progress& progress);

}  // namespace loopscope::inline profiler
