#pragma once

#include <optional>

#include "trace/region.h"

namespace loopscope::inline trace {

/// The range that a user gives as times from the start of the trace. An edge that is not given
/// stays open. It is an InputError if the range is empty or misses the trace.
Region GivenRange(const Trace& trace, std::optional<int64_t> from, std::optional<int64_t> to);

}  // namespace loopscope::inline trace
