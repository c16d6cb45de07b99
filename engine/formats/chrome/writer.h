#pragma once

#include <string>

#include "support/json.h"
#include "trace/trace.h"

namespace loopscope {

/// The trace as Chrome JSON in object form, one event a line, followed by the members of `other`.
std::string WriteChromeTrace(const Trace& trace, const Json& other);

}  // namespace loopscope
