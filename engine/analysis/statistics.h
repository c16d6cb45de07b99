#pragma once

#include <algorithm>
#include <vector>

namespace loopscope {

template <class T>
struct Spread {
  T median{};
  T min{};
  T max{};
};

/// All zero for no samples. With an even count the median is the mean of the middle two.
template <class T>
Spread<T> SpreadOf(std::vector<T> samples) {
  if (samples.empty()) return {};
  std::ranges::sort(samples);
  const T below = samples[(samples.size() - 1) / 2];
  return {below + (samples[samples.size() / 2] - below) / 2, samples.front(), samples.back()};
}

/// The median of `a[i] / b[i]`, which is steadier than a ratio of medians when the machine's
/// speed drifts. 1 for no pairs.
template <class T>
double MedianRatio(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<double> ratios;
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (b[i] > 0) ratios.push_back(static_cast<double>(a[i]) / static_cast<double>(b[i]));
  }
  return ratios.empty() ? 1 : SpreadOf(ratios).median;
}

}  // namespace loopscope
