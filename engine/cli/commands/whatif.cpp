#include "report/results/whatif.h"

#include <cmath>

#include "cli/analysis_command.h"
#include "cli/subcommands.h"
#include "support/text.h"

namespace loopscope::cli {
namespace {

void AddScaledChanges(const Options& options, const std::string& option, WhatIf::Subject subject,
                      std::vector<WhatIf>& changes) {
  for (const auto& [text, given] : PairsFrom(option, options.Texts(option), SplitAt::kLast)) {
    const std::optional<double> factor = ParseNumber(given);
    if (!factor || !std::isfinite(*factor) || *factor < 0)
      throw InputError("--{} takes a factor of 0 or more, such as 0.5 for half the time, not '{}'",
                       option, given);
    changes.push_back({subject, text, *factor});
  }
}

}  // namespace

int WhatIfCommand(Options& options) {
  using enum WhatIf::Subject;
  options.Add("scale",
              Tr("Multiplies the time of the slices whose names match, and of the work that they "
                 "launch. 0.5 halves it, and 0 removes them. May be repeated."),
              "REGEX=FACTOR");
  options.Add("scale-class", Tr("The same for a class of kernels, such as gemm."), "CLASS=FACTOR");
  options.Add("scale-module", Tr("The same for the modules with this path, name or class."),
              "MODULE=FACTOR");
  options.Add("no-launch-overhead", Tr("Launches take no time on the host, as in a CUDA graph."));
  options.Add("hide-communication", Tr("Nothing waits for communication."));
  AnalysisCommand command(options, 10);
  std::vector<WhatIf> changes;
  AddScaledChanges(options, "scale", kName, changes);
  AddScaledChanges(options, "scale-class", kClass, changes);
  AddScaledChanges(options, "scale-module", kModule, changes);
  if (options.Has("no-launch-overhead")) changes.push_back({kLaunchOverhead});
  if (options.Has("hide-communication")) changes.push_back({kCommunication});
  return command.ReportOnAll([&](const Analysis& analysis) {
    return report::WhatIfReport(ReplayGraph(analysis), changes, command.top());
  });
}

}  // namespace loopscope::cli
