#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "support/progress.h"
#include "trace/trace.h"

namespace loopscope::inline formats {

/// Writes the trace as Chrome JSON in object form, one event a line, followed by `members`, whose
/// values are JSON text.
void WriteChromeTrace(const Trace& trace, const std::map<std::string, std::string>& members,
                      const std::function<void(std::string_view)>& write,
                      const Progress& progress = {});

}  // namespace loopscope::inline formats
