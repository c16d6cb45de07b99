#pragma once

#include <functional>

#include "backend/loader.h"
#include "frontend/program.h"
#include "record/record.h"
#include "record/tuning.h"
#include "support/progress.h"

namespace loopscope::tune {

/// Searches for a faster schedule of a kernel, in this process, as `Profile` runs one. It calls
/// `report` after each candidate, and last with a state that is finished. `bytes` is the file that
/// `program` was read from.
void Tune(const Program& program, std::string_view bytes, const RunSettings& settings,
          const TuneSettings& limits, BackendLoader& backends, const Progress& progress,
          const std::function<void(const Tuning&)>& report);

}  // namespace loopscope::tune
