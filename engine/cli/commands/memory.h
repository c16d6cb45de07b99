#pragma once

#include "cli/analysis_command.h"
#include "report/results/memory.h"
#include "trace/memory_history.h"

// What the subcommands that can look at memory share.

namespace loopscope::cli {

/// Adds `--at`.
void AddMomentOption(Options& options);
/// The peak between `--from` and `--to`.
Moment PeakAskedFor(const MemoryHistory& history, const Options& options);
/// The moment that `--at` names, or else that peak.
Moment MomentAskedFor(const MemoryHistory& history, const Options& options);

/// The stacks of a file that has no timeline, or with `--memory` those of a trace's devices.
/// It is nothing for a timeline otherwise.
std::optional<StackProfile> StacksAskedFor(const Trace& trace, const StepChoice& choice,
                                           const Options& options);

/// Adds each device of the snapshots among a trace's files, at the moment that `choose` gives it or
/// else at its peak.
void AddSnapshots(const Trace& trace, const Options& options, report::RowLimit limit,
                  bool has_peers, report::Report& report, const report::MomentChoice& choose = {});

}  // namespace loopscope::cli
