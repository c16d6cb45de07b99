#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/subcommands.h"

namespace loopscope::cli {

/// The file name of the executable that has the window.
inline constexpr std::string_view kWindowName = "loopscope-window";

/// What an executable can do itself, beyond the commands that need no helper.
struct Abilities {
  /// By name, the subcommands for which the table gives this executable as the helper.
  std::map<std::string_view, Command> commands;
  /// Opens windows on these files, and returns the exit status.
  int (*open_window)(const std::vector<std::string>& files) = nullptr;
};

/// Runs a subcommand that needs no helper, and returns its status or throws. The first argument is
/// its name.
int RunSubcommand(const std::vector<std::string>& arguments);

/// The whole program: runs what the arguments ask for, or becomes the helper that can. Returns the
/// exit status. This is the one place where errors become messages and statuses.
int RunCommandLine(int argc, char** argv, const Abilities& abilities = {});

}  // namespace loopscope::cli
