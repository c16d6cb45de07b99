#pragma once

#include <algorithm>
#include <compare>
#include <span>
#include <vector>

#include "support/bucket_index.h"
#include "trace/slice_id.h"

namespace loopscope::inline trace {

struct Link {
  SliceId from = kNoSlice;
  SliceId to = kNoSlice;

  friend auto operator<=>(const Link&, const Link&) = default;
};

/// Arrows between slices, to be followed either way.
class Links {
 public:
  Links() = default;
  explicit Links(std::vector<Link> links) : by_from_(std::move(links)) {
    if (!std::ranges::is_sorted(by_from_)) std::ranges::stable_sort(by_from_);
    by_from_.erase(std::ranges::unique(by_from_).begin(), by_from_.end());
    by_to_ = by_from_;
    if (!std::ranges::is_sorted(by_to_, {}, &Link::to))
      std::ranges::stable_sort(by_to_, {}, &Link::to);
    from_index_ = {by_from_, [](const Link& link) { return link.from; }};
    to_index_ = {by_to_, [](const Link& link) { return link.to; }};
  }

  /// Sorted by `from`, and so by the time at which that starts.
  std::span<const Link> all() const { return by_from_; }
  std::span<const Link> by_target() const { return by_to_; }
  std::span<const Link> From(SliceId slice) const {
    return std::ranges::equal_range(from_index_.Near(by_from_, slice), slice, {}, &Link::from);
  }
  std::span<const Link> To(SliceId slice) const {
    return std::ranges::equal_range(to_index_.Near(by_to_, slice), slice, {}, &Link::to);
  }

 private:
  std::vector<Link> by_from_;
  std::vector<Link> by_to_;
  BucketIndex from_index_;
  BucketIndex to_index_;
};

}  // namespace loopscope::inline trace
