#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "trace/region.h"
#include "trace/trace_builder.h"

// Making a trace from others: several files as one, one with a file moved, or a part of one.

namespace loopscope::inline trace {

/// Changes a trace's words on the way.
class TraceRewriter {
 public:
  virtual ~TraceRewriter() = default;
  virtual std::string Text(std::string_view text) const = 0;
  virtual std::string Args(std::string_view json) const = 0;
  virtual Source Describe(const Source& source) const = 0;
};

/// Adds `trace` to `builder` under the descriptions in `sources`, one for each of its own. A
/// source's slices move by as much as its `offset` has grown and its `clock_base` has shrunk.
void AppendTrace(TraceBuilder& builder, const Trace& trace, std::span<const Source> sources,
                 const Region& region = {}, const TraceRewriter* rewriter = nullptr);

/// The trace with the user's offset of each source set anew.
Trace WithOffsets(const Trace& trace, std::span<const int64_t> offsets,
                  const Progress& progress = {});

struct NewTimes {
  int64_t start = 0;
  int64_t duration = 0;
};
using Retiming = std::function<std::optional<NewTimes>(SliceId)>;

/// The slices that `retime` gives times, at those times. Counters and problems are left out.
Trace Retimed(const Trace& trace, const Retiming& retime);

/// Slices that have any time in `region` are taken whole.
Trace Extracted(const Trace& trace, const Region& region, const TraceRewriter* rewriter = nullptr,
                const Progress& progress = {});

}  // namespace loopscope::inline trace
