#pragma once

#include <cstdint>

#include "support/progress.h"

namespace loopscope::inline trace {

/// A slice's place in its trace, which is sorted by start.
using SliceId = int32_t;
inline constexpr SliceId kNoSlice = -1;

using TrackId = uint32_t;

/// The ids below a count, for a `for` loop over a whole trace. Such a loop can take seconds, so it
/// throws soon after the work of its `CancellationScope` is cancelled.
class SliceIds {
 public:
  struct Iterator {
    SliceId operator*() const { return id; }
    void operator++() {
      constexpr SliceId kSlicesPerCheck = 1 << 16;
      if ((++id & (kSlicesPerCheck - 1)) == 0) [[unlikely]]
        StopIfCancelled();
    }
    bool operator==(const Iterator&) const = default;

    SliceId id;
  };

  explicit SliceIds(SliceId count) : count_(count) { StopIfCancelled(); }

  static Iterator begin() { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  SliceId count_;
};

}  // namespace loopscope::inline trace
