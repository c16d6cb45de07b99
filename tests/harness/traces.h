#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trace/trace_builder.h"

// Traces as lines of text, so that a test can say all that it expects of one.

namespace loopscope::test {

using Lines = std::vector<std::string>;

Trace TraceOf(std::string_view bytes, Detail detail = Detail::kAll);

/// "name start+duration", and a letter for each flag: Async, Instant, Unfinished, no Duration, no
/// Start, straY, on the Gpu.
Lines SliceLines(const Trace& trace);
/// "kind count".
Lines ProblemLines(const Trace& trace);
/// "from > to", by name.
Lines LinkLines(const Trace& trace, const Links& links);
/// The path of each track, and a counter's samples.
Lines TrackLines(const Trace& trace);
/// All that an export must keep of each slice.
Lines WholeSliceLines(const Trace& trace);

/// A training step as PyTorch writes it, with one of everything.
std::string PyTorchTrace(int rank = 0, int64_t clock_base = 1'700'000'000'000'000'001);

/// `bytes`, through gzip or zstd.
std::string Compressed(const char* program, std::string_view bytes);

}  // namespace loopscope::test
