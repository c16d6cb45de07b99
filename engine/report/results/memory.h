#pragma once

#include "analysis/memory_use.h"
#include "report/report.h"

namespace loopscope::report {

/// The device's name, with its rank if `has_peers`.
Message MemoryTitle(const Analysis& analysis, const MemoryUse& use, bool has_peers);
/// The peak, and any failed request or steady growth.
Message PeakText(const Analysis& analysis, const MemoryUse& use);
/// What was alive at the peak. People get the sum of the blocks that they are not shown.
Table AliveTable(const Analysis& analysis, const MemoryUse& use, RowLimit limit);

using MomentChoice = std::function<Moment(const MemoryHistory&)>;

/// Adds the memory of each device of a trace. `has_peers` says that there are other traces. The
/// tables are of the peak, unless `choose` gives another moment.
void AddMemoryUse(const Analysis& analysis, RowLimit limit, bool has_peers, Report& report,
                  const MomentChoice& choose = nullptr);

}  // namespace loopscope::report
