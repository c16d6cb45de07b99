#pragma once

#include "report/report.h"
#include "trace/stack_profile.h"
#include "trace/trace.h"

// Reports on stacks that have weights and no times.

namespace loopscope::report {

/// A time, a size or a count.
Value Amount(Quantity quantity, double amount);
/// The same with its sign.
Value AmountChange(Quantity quantity, double change);

/// How many samples and stacks there are, and their total.
Message StacksText(const StackProfile& profile);

/// Each function's own weight, and that of all that it calls.
Report FunctionsReport(const StackProfile& profile, RowLimit limit);

/// What changed between two profiles: by function, or for memory by stack.
Report StackChangesReport(const StackProfile& before, const StackProfile& after, RowLimit limit);

}  // namespace loopscope::report
