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

}  // namespace loopscope::test
