#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "cli/options.h"

namespace loopscope::cli {

/// Parses the options, does the work, and returns the exit status or throws.
using Command = int (*)(Options&);

/// The executables that `loopscope` hands a command line to. It links only the engine's trace half,
/// so that it starts at once and needs neither Qt nor a compiler.
enum class Helper : uint8_t { kWorker, kWindow };

struct Subcommand {
  std::string_view name;
  Message purpose;
  std::variant<Command, Helper> runs;
};

/// In the order of the help.
std::vector<Subcommand> Subcommands();

// These are in cli/commands/.
int PassesCommand(Options& options);
int ProfileCommand(Options& options);
int TuneCommand(Options& options);
int RecordCommand(Options& options);
int LoopsCommand(Options& options);
int CompareCommand(Options& options);
int MemoryCommand(Options& options);
int EfficiencyCommand(Options& options);
int ExportCommand(Options& options);
int WhatIfCommand(Options& options);
int QueryCommand(Options& options);
int ReportCommand(Options& options);

}  // namespace loopscope::cli
