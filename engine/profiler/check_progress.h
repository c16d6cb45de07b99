#pragma once

#include <string>

#include "backend/reference/interpreter.h"
#include "record/record.h"
#include "support/progress.h"

namespace loopscope::inline profiler {

/// Reports how far a check on `reference` has come, while it lives. One kernel can take many
/// minutes there, and a run that reports nothing is taken to hang.
///
/// An activity has `done` of `total` in percent. If data decides how many iterations the program
/// has, `total` is 0 and `done` counts those so far.
class CheckProgress {
 public:
  /// `run` must have its kernels, whose estimated iterations give the total.
  CheckProgress(const RunInfo& run, const Progress& progress);

  /// Tells of the function that is called next.
  void Enter(const std::string& function, SourcePosition position);

 private:
  void Report(bool is_forced);

  const Progress& progress_;
  double total_iterations_;
  double most_while_iterations_;
  Activity activity_{.stage = Activity::Stage::kChecking};
  int64_t next_report_ = 0;
  IterationWatch watch_{[this] { Report(false); }};
};

}  // namespace loopscope::inline profiler
