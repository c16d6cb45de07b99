#pragma once

#include <memory>

#include "trace/combine.h"

namespace loopscope::inline formats {

/// Takes out of `trace` what tells who recorded it, and where. docs/export.md has the rules.
std::unique_ptr<TraceRewriter> MakeAnonymiser(const Trace& trace);

}  // namespace loopscope::inline formats
