#pragma once

#include <optional>
#include <string>

#include "analysis/flame_tree.h"
#include "attribution/attribution.h"
#include "report/report.h"

namespace loopscope::report {

/// The nodes of a flame graph that have at least `least_share` of its time, in the order of a walk.
/// With `search`, it also gives the time under the names that contain that.
Report FlameReport(const Analysis& analysis, const FlameOptions& options, double least_share,
                   const std::optional<std::string>& search);
/// The same for a recording's samples.
Report SampledFlameReport(const OpenedRecording& opened, const Attribution& times,
                          bool is_bottom_up, double least_share,
                          const std::optional<std::string>& search);
/// The same for imported stacks, or for the memory that is alive at one moment.
Report StackFlameReport(const StackProfile& profile, bool is_bottom_up, double least_share,
                        const std::optional<std::string>& search);

}  // namespace loopscope::report
