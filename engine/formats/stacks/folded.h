#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

// Folded stacks have a line for each stack: "outermost;...;innermost COUNT".

namespace loopscope::inline formats {

bool IsFoldedStacks(std::string_view head);
void ReadFoldedStacks(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
