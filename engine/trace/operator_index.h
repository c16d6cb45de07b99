#pragma once

#include <vector>

#include "trace/trace.h"

namespace loopscope::inline trace {

/// Finds what a thread of the host was doing at a moment.
class OperatorIndex {
 public:
  explicit OperatorIndex(const Trace& trace);

  bool HasAny(TrackId track) const { return !by_track_[track].empty(); }
  /// The innermost operator or annotation, which may mark a step; or `kNoSlice`.
  SliceId At(TrackId track, int64_t time) const;

 private:
  const Trace& trace_;
  std::vector<std::vector<SliceId>> by_track_;
};

}  // namespace loopscope::inline trace
