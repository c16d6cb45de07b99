#pragma once

#include "cli/usage.h"

// The subcommands that need no widgets, one to a file. Each returns its exit status or throws.

namespace loopscope {

inline constexpr int kExitDone = 0;
inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitRunFailed = 3;

int FramesCommand(Usage& usage);
int ProfileCommand(Usage& usage);
int SummaryCommand(Usage& usage);
int ExportCommand(Usage& usage);
int BackendsCommand(Usage& usage);

}  // namespace loopscope
