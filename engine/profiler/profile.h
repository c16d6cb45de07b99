#pragma once

#include <vector>

#include "backend/loader.h"
#include "frontend/program.h"
#include "record/record.h"
#include "support/progress.h"

namespace loopscope::inline profiler {

struct ProfileResult {
  Record record;
  std::vector<NDArray> outputs;
};

/// How a program must be read for a run with these settings.
Bindings BindingsFor(const RunSettings& settings, BackendLoader& backends);

/// Compiles and runs a program in this process, which a bad kernel can crash or hang: the
/// application calls this only in a child process, and enforces the time limit from outside.
///
/// After an untimed first run, each timed repeat is paired with a run that has profiling off.
/// A blocker that the function can reach is an input error that lists them all.
ProfileResult Profile(const Program& program, const RunSettings& settings, BackendLoader& backends,
                      const Progress& progress = {});

}  // namespace loopscope::inline profiler
