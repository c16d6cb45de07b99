#pragma once

#include <map>
#include <string>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// What a trace says of how it was made, that could explain a change: its devices, versions and
/// settings, under the file's own keys. Paths, times and ids of the recording are left out.
std::map<std::string, std::string> ConditionsOf(const Analysis& analysis);

}  // namespace loopscope::inline analysis
