#pragma once

#include <string_view>

#include "support/byte_source.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

bool IsXSpace(std::string_view head);

/// Reads the `.xplane.pb` of JAX, TensorFlow or PyTorch/XLA. Planes, lines and stats become the
/// processes, threads and arguments that XLA's own JSON has, so one dialect serves both.
void ReadXSpace(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);

}  // namespace loopscope::inline formats
