#include "trace/counter.h"

namespace loopscope::inline trace {
namespace {

constexpr size_t kCounterFanOut = 8;

}  // namespace

void Counter::Index() {
  std::ranges::stable_sort(samples_, {}, &Sample::time);
  // An export has the samples that were derived from events, and the events too.
  samples_.erase(std::ranges::unique(samples_).begin(), samples_.end());
  IndexAsAdded();
}

void Counter::IndexAsAdded() {
  levels_.clear();
  for (size_t size = samples_.size() / kCounterFanOut; size > 0; size /= kCounterFanOut) {
    std::vector<Extremes> level(size);
    for (size_t i = 0; i < size * kCounterFanOut; ++i) {
      level[i / kCounterFanOut].Widen(
          levels_.empty() ? Extremes{samples_[i].value, samples_[i].value} : levels_.back()[i]);
    }
    levels_.push_back(std::move(level));
  }
}

size_t Counter::CountUntil(int64_t time) const {
  return std::ranges::upper_bound(samples_, time, {}, &Sample::time) - samples_.begin();
}

Counter::Extremes Counter::Between(size_t first, size_t last) const {
  Extremes extremes;
  for (size_t level = 0; first < last; ++level) {
    const auto take = [&](size_t i) {
      extremes.Widen(level == 0 ? Extremes{samples_[i].value, samples_[i].value}
                                : levels_[level - 1][i]);
    };
    while (first < last && first % kCounterFanOut != 0) take(first++);
    while (first < last && last % kCounterFanOut != 0) take(--last);
    first /= kCounterFanOut;
    last /= kCounterFanOut;
  }
  return extremes;
}

}  // namespace loopscope::inline trace
