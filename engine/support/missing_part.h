#pragma once

#include <string_view>

#include "support/error.h"

namespace loopscope::inline support {

/// For a command that needs what this installation lacks. It says how to get that.
inline Error MissingPart(std::string_view part, std::string_view reason) {
  return InputError(
      "this needs {}, which is not installed or cannot be started ({}). The wheel works only on "
      "traces, with the commands of `loopscope --help` from summary to export. For all of "
      "Loopscope, unpack its portable archive, which `./dev archive` makes in "
      "its "
      "source folder, or build it there with `./dev run`",
      part, reason);
}

}  // namespace loopscope::inline support
