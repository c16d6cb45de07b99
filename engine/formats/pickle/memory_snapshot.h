#pragma once

#include "support/byte_source.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Reads what `torch.cuda.memory._dump_snapshot` writes into the `memory` of the builder's source,
/// and adds a table of its segments. Any other pickle is an input error.
void ReadMemorySnapshot(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
