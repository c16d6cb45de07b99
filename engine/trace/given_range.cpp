#include "trace/given_range.h"

#include "support/error.h"
#include "support/text.h"

namespace loopscope::inline trace {

Region GivenRange(const Trace& trace, std::optional<int64_t> from, std::optional<int64_t> to) {
  const int64_t length = trace.end_time - trace.start_time;
  if (from > length || (to && *to < 0)) {
    throw InputError("the range is outside the trace, which lasts {}",
                     FormatDuration(static_cast<double>(length)));
  }
  if ((from || to) && from.value_or(0) >= to.value_or(length))
    throw InputError("the range must start before it ends");
  Region range;
  if (from) range.begin = trace.start_time + *from;
  if (to) range.end = trace.start_time + *to;
  return range;
}

}  // namespace loopscope::inline trace
