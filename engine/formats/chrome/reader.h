#pragma once

#include <string_view>

#include "support/json.h"
#include "support/progress.h"
#include "trace/trace.h"

namespace loopscope {

struct ChromeTrace {
  Trace trace;
  Json other;  ///< The file's top level, with no events in it.
};

/// Reads well-formed Chrome JSON in object form: complete events, and the names of processes and
/// threads. Any other event is counted as a problem.
ChromeTrace ReadChromeTrace(std::string_view bytes, const Progress& progress);

}  // namespace loopscope
