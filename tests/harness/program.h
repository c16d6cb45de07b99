#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "support/json.h"

namespace loopscope::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
  /// For bad input: the status, and the message.
  std::string failure() const { return fmt::format("{} {}{}", status, out, err); }
};

/// Runs the real program, with no display.
Outcome Loopscope(const std::vector<std::string>& arguments, const std::string& plugins = "");
/// The same, as the last arguments of `wrapper`, which is a command such as `env`.
Outcome LoopscopeUnder(std::vector<std::string> wrapper, const std::vector<std::string>& arguments);

std::vector<int64_t> ChildrenOf(int64_t process);
/// A process that has ended is not, even if nobody has collected it yet.
bool IsRunning(int64_t process);

}  // namespace loopscope::test
