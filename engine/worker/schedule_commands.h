#pragma once

#include "cli/options.h"

namespace loopscope::cli {

int ScheduleCommand(Options& options);
int ExtractCommand(Options& options);

}  // namespace loopscope::cli
