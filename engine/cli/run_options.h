#pragma once

#include <chrono>
#include <optional>

#include "cli/options.h"
#include "record/record.h"
#include "support/progress.h"

// What the commands that run a program have in common.

namespace loopscope::cli {

/// Adds the options that choose a function and its arguments.
void AddInputOptions(Options& options);
/// The settings that those give.
RunSettings InputSettingsFrom(const Options& options);
/// A positive number of seconds.
std::optional<double> SecondsFrom(const Options& options, const std::string& name);

/// A terminal gets one line that is redrawn. A log gets a line now and then, and only of a long
/// check.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void Show(const Activity& activity);
  /// Only a terminal gets it.
  void Show(const Message& text) const;

 private:
  bool is_terminal_;
  std::optional<std::chrono::steady_clock::time_point> last_logged_;
};

}  // namespace loopscope::cli
