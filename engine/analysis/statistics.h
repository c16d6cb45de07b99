#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace loopscope::inline analysis {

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
  const auto [min, max] = std::ranges::minmax(samples);
  const auto above = samples.begin() + std::ssize(samples) / 2;
  std::ranges::nth_element(samples, above);
  const T below = samples.size() % 2 == 1 ? *above : *std::max_element(samples.begin(), above);
  return {below + (*above - below) / 2, min, max};
}

/// The index of the median item by `key`. Of the middle two it is the larger, and of equal ones the
/// later. There must be some.
template <class Item, class Key>
size_t IndexOfMedian(const std::vector<Item>& items, const Key& key) {
  std::vector<size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  const auto middle = order.begin() + std::ssize(order) / 2;
  std::ranges::nth_element(order, middle, {},
                           [&](size_t index) { return std::pair(key(items[index]), index); });
  return *middle;
}

/// Where the smallest value is, of `count` in order, that `fraction` of them do not exceed.
inline size_t PercentileIndex(size_t count, double fraction) {
  constexpr double kRounding = 1e-9;
  return static_cast<size_t>(
             std::max(1.0, std::ceil(fraction * static_cast<double>(count) - kRounding))) -
         1;
}

/// It is one of the samples, whose order it changes. Zero for none.
template <class T>
T Percentile(std::vector<T>& samples, double fraction) {
  if (samples.empty()) return {};
  const auto nth =
      samples.begin() + static_cast<std::ptrdiff_t>(PercentileIndex(samples.size(), fraction));
  std::ranges::nth_element(samples, nth);
  return *nth;
}

/// The range in which a true fraction lies 19 times in 20, if `hits` of `count` samples fell in it
/// (Wilson's interval).
inline std::pair<double, double> ConfidenceInterval(int64_t hits, int64_t count) {
  constexpr double kZ = 1.96;
  if (count <= 0) return {0, 1};
  const auto n = static_cast<double>(count);
  const auto k = static_cast<double>(std::clamp<int64_t>(hits, 0, count));
  const double centre = (k + kZ * kZ / 2) / (n + kZ * kZ);
  const double margin = kZ * std::sqrt(k * (n - k) / n + kZ * kZ / 4) / (n + kZ * kZ);
  return {hits <= 0 ? 0 : centre - margin, hits >= count ? 1 : centre + margin};
}

/// How far the mean of these times may be from that of another run of the same code, as a fraction
/// of it. A machine drifts more between runs than within one, so this is never less than the
/// interquartile range, nor than 3%.
inline double RelativeNoise(std::vector<double> times) {
  constexpr double kLeast = 0.03;
  const auto count = static_cast<double>(times.size());
  const double mean = std::accumulate(times.begin(), times.end(), 0.0) / count;
  if (times.size() < 3 || mean <= 0) return 1;
  double squares = 0;
  for (const double time : times) squares += (time - mean) * (time - mean);
  std::ranges::sort(times);
  const double quartiles = times[times.size() * 3 / 4] - times[times.size() / 4];
  return std::max({kLeast, quartiles / mean, 2 * std::sqrt(squares / (count - 1) / count) / mean});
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

}  // namespace loopscope::inline analysis
