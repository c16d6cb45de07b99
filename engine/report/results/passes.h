#pragma once

#include <string>
#include <vector>

#include "report/report.h"
#include "support/listing.h"

// A folder of TVM's dumps.

namespace loopscope::report {

/// What each pass changed. Nested builds and passes that changed nothing are left out, unless
/// `lists_all`.
Report PassesReport(const std::vector<Listing>& dumps, bool lists_all);

/// The changes of the first pass that has `name` in its own, as a unified diff.
Report PassDiffReport(const std::vector<Listing>& dumps, const std::string& name);

}  // namespace loopscope::report
