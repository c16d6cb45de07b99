#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "trace/slice_id.h"
#include "trace/string_table.h"

namespace loopscope::inline trace {

struct Trace;

/// Slices that do not overlap, in order of time: one row of a timeline.
///
/// To draw it at a cost that follows the screen and not the trace, it has coarser levels. A level
/// cuts time into buckets of a power of two, and keeps the longest slice that starts in each, so
/// that a spike stays visible however far out the view is.
class Lane {
 public:
  /// All that drawing needs of a slice, side by side in memory.
  struct Span {
    int64_t start = 0;
    int64_t end = 0;
    SliceId slice = kNoSlice;
    StringId name = 0;
  };

  Lane() = default;
  Lane(const Trace& trace, std::vector<SliceId> slices);

  const std::vector<SliceId>& slices() const { return slices_; }
  /// Those that touch [begin, end].
  std::span<const SliceId> Overlapping(const Trace& trace, int64_t begin, int64_t end) const;

  /// The same, thinned to the longest in buckets of at most `resolution` nanoseconds. The result
  /// may point into `scratch`.
  std::span<const Span> Visible(const Trace& trace, int64_t begin, int64_t end, int64_t resolution,
                                std::vector<Span>& scratch) const;

 private:
  struct Level {
    int shift = 0;  // A bucket is 1 << shift nanoseconds.
    std::vector<Span> spans;
  };

  std::vector<SliceId> slices_;
  std::vector<Level> levels_;  // Finest first.
};

}  // namespace loopscope::inline trace
