#pragma once

#include <string>

#include "record/record.h"
#include "record/tuning.h"
#include "session/open.h"
#include "support/progress.h"

namespace loopscope::session {

/// Without a time limit, a run is stopped when it has reported no progress for this long.
inline constexpr int kStallSeconds = 60;

struct RunOutput {
  std::string saved_run;  ///< The bytes of a run's file.
  std::string values;     ///< For `DecodeValues`, if the settings ask to keep them.
};

/// Runs a program in the worker process, and waits for it. A crash or a timeout is a run error that
/// says what the run was doing. Cancelling `progress` kills the worker within 50 ms.
RunOutput RunInWorker(const ProgramFile& program, const RunSettings& settings,
                      const Progress& progress = {});

using TuningListener = std::function<void(const Tuning&)>;

/// Searches for a schedule in the worker, which lives for the whole search. It fails as a run does,
/// and whatever the listener was last told then still holds.
void TuneInWorker(const ProgramFile& program, const RunSettings& settings,
                  const TuneSettings& limits, const Progress& progress,
                  const TuningListener& listener);

}  // namespace loopscope::session
