#pragma once

#include <string_view>

// The child's side of a run. It reads a `RunRequest` on standard input, and writes one line of
// JSON for each message: {"activity": ...} any number of times, and then either {"error": ...},
// or {"record": true} followed by a saved run.

namespace loopscope::gui {

/// The one argument that makes the program a child.
inline constexpr std::string_view kRunChildArgument = "--run-child";

/// Returns the exit status, which is 0 whenever it has told its parent how the run ended.
int RunChild();

}  // namespace loopscope::gui
