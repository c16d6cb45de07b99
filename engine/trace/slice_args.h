#pragma once

#include <string>
#include <string_view>

#include <unordered_map>
#include "support/json.h"
#include "trace/trace.h"

namespace loopscope::inline trace {

/// A string as it is, and any other value as JSON.
std::string ValueText(const Json& value);

/// Reads the arguments of a trace's slices. Keep one for a run of reads, on one thread.
class SliceArgs {
 public:
  explicit SliceArgs(const Trace& trace) : trace_(trace), reader_(trace.args) {}

  /// A JSON object, or "" for none. Those of a slice's end join those of its begin. The view
  /// lasts until the next call, and can be scanned.
  std::string_view Text(SliceId slice);
  Json Object(SliceId slice);
  /// The value of one argument, or "".
  std::string Value(SliceId slice, std::string_view key);
  /// The shapes of the inputs, under whichever key the producer has them, or "". The view lasts as
  /// long as this does.
  std::string_view Shape(SliceId slice);

  /// The size of a copy or a fill.
  std::optional<int64_t> CopiedBytes(SliceId slice);
  /// Which node of its graph a piece of replayed work is.
  std::optional<int64_t> GraphNode(SliceId slice);
  /// What a slice with the purpose `kAllocatorEvent` records.
  Allocation AllocationOf(SliceId slice);

 private:
  const Trace& trace_;
  ArgReader reader_;
  std::string joined_;
  std::string written_;
  std::unordered_map<std::string, std::string> shapes_;  // By how they are written.
};

}  // namespace loopscope::inline trace
