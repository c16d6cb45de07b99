#pragma once

#include <optional>

#include "analysis/finding.h"

namespace loopscope::inline analysis {

/// The device that computes for clearly longer than the others which its rank runs beside it. The
/// other findings describe a rank's mean device, and so cannot show this.
std::optional<Finding> FindUnevenDevices(const Analysis& analysis);

}  // namespace loopscope::inline analysis
