#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace loopscope::inline support {

/// Narrows a search in a sorted list to a few items, so that it does not miss the cache at each
/// step. It cuts the range of keys into equal buckets, and keeps where each bucket's items begin.
class BucketIndex {
 public:
  BucketIndex() = default;
  /// `items` must be in order of `key_of`, which gives an integer.
  template <class Item, class KeyOf>
  BucketIndex(const std::vector<Item>& items, const KeyOf& key_of) {
    constexpr size_t kItemsInABucket = 2;
    if (items.empty()) return;
    lowest_ = key_of(items.front());
    const uint64_t range = Distance(key_of(items.back()));
    shift_ = static_cast<int>(std::bit_width(range / (items.size() / kItemsInABucket + 2)));
    firsts_.reserve((range >> shift_) + 2);
    for (uint32_t index = 0; index < items.size(); ++index) {
      const uint64_t bucket = Distance(key_of(items[index])) >> shift_;
      while (firsts_.size() <= bucket) firsts_.push_back(index);
    }
    firsts_.push_back(static_cast<uint32_t>(items.size()));
  }

  /// A part of the same `items`. Those before it have a lower key, and those after it a higher.
  template <class Item>
  std::span<const Item> Near(const std::vector<Item>& items, int64_t key) const {
    if (firsts_.empty() || key < lowest_) return {items.data(), 0};
    const uint64_t bucket = Distance(key) >> shift_;
    if (bucket >= firsts_.size() - 1) return {items.data() + items.size(), 0};
    return {items.data() + firsts_[bucket], items.data() + firsts_[bucket + 1]};
  }

 private:
  uint64_t Distance(int64_t key) const {
    return static_cast<uint64_t>(key) - static_cast<uint64_t>(lowest_);
  }

  int64_t lowest_ = 0;
  int shift_ = 0;
  std::vector<uint32_t> firsts_;  // And then the end.
};

}  // namespace loopscope::inline support
