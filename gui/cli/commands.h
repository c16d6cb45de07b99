#pragma once

#include "cli/usage.h"

// The subcommands that need no widgets, one to a file. Each returns its exit status or throws.

namespace loopscope::gui {

inline constexpr int kExitDone = 0;
inline constexpr int kExitCheckFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitRunFailed = 3;

int FramesCommand(Usage& usage);
int PassesCommand(Usage& usage);
int ProfileCommand(Usage& usage);
int LoopsCommand(Usage& usage);
int SummaryCommand(Usage& usage);
int OverviewCommand(Usage& usage);
int StepsCommand(Usage& usage);
int GpuCommand(Usage& usage);
int FlameCommand(Usage& usage);
int MemoryCommand(Usage& usage);
int RanksCommand(Usage& usage);
int CompareCommand(Usage& usage);
int ExportCommand(Usage& usage);
int BackendsCommand(Usage& usage);

}  // namespace loopscope::gui
