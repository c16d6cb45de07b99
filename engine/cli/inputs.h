#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "record/record.h"
#include "trace/trace_builder.h"

// What a subcommand's operands hold. They are read from their files, unless an `Embedding` has
// them.

namespace loopscope::cli {

using Files = std::span<const std::filesystem::path>;

/// Reads files as one timeline. One file alone may be a saved run, a recording or a perf.data.
std::shared_ptr<const Record> ReadFiles(Files files, const Progress& progress = {});

/// The same for operands. `input` is 1 for the second side of a comparison.
std::shared_ptr<const Record> RecordOfOperands(Files files, size_t input = 0);
/// Only the timeline, with all the file's other keys. It warns of a disturbed run.
std::shared_ptr<const Trace> TraceOfOperands(Files files);
/// The same, one file at a time. Returns the problems of the files that were left out.
std::vector<Problem> ForEachOperand(Files files, Detail detail,
                                    const std::function<void(const Trace&)>& visit);

}  // namespace loopscope::cli
