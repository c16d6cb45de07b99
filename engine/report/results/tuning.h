#pragma once

#include "record/record.h"
#include "record/tuning.h"
#include "report/report.h"

namespace loopscope::report {

/// The steps of a schedule and their caveats.
void AddSteps(const std::vector<std::string>& steps, const std::vector<std::string>& notes,
              Report& report);

/// "392 ms to 2.10 ms, 187 times as fast", or that nothing was faster.
Message TuningHeadline(const Tuning& tuning);
Report TuningReport(const Tuning& tuning);

/// One run of a sweep over a script's constants.
struct SweptRun {
  std::map<std::string, std::string> defines;
  std::optional<RunInfo> run;
  std::string failure;  ///< Why there is no run.
};
Report SweepReport(const std::vector<SweptRun>& runs);

}  // namespace loopscope::report
