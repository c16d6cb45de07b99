#include "analysis/significance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace loopscope {

MannWhitney::MannWhitney(size_t before, size_t after)
    : before_(static_cast<double>(before)), after_(static_cast<double>(after)) {
  constexpr size_t kMostExact = 50;  // A double still counts the orders exactly.
  if (before + after > kMostExact) return;
  // The numbers of orders with each U are the coefficients of a Gaussian binomial.
  at_most_.resize(before * after + 1);
  at_most_[0] = 1;
  for (size_t i = 1; i <= before; ++i) {
    for (size_t u = at_most_.size(); u-- > after + i;) at_most_[u] -= at_most_[u - after - i];
    for (size_t u = i; u < at_most_.size(); ++u) at_most_[u] += at_most_[u - i];
  }
  std::partial_sum(at_most_.begin(), at_most_.end(), at_most_.begin());
  for (const double orders = at_most_.back(); double& count : at_most_) count /= orders;
}

double MannWhitney::TailOf(double u, double ties) const {
  const double all = before_ + after_;
  // Ties narrow the true distribution, so with them this errs toward chance.
  if (!at_most_.empty()) return std::min(1.0, 2 * at_most_[static_cast<size_t>(std::ceil(u))]);
  const double variance = before_ * after_ / 12 * (all + 1 - ties / (all * (all - 1)));
  if (variance <= 0) return 1;
  return std::min(1.0, std::erfc((before_ * after_ / 2 - u - 0.5) / std::sqrt(2 * variance)));
}

double MannWhitney::PValue(std::span<const double> before, std::span<const double> after) const {
  std::vector<std::pair<double, bool>> values;
  values.reserve(before.size() + after.size());
  for (const double value : before) values.emplace_back(value, false);
  for (const double value : after) values.emplace_back(value, true);
  std::ranges::sort(values);
  double u = 0;
  double ties = 0;
  double earlier = 0;
  for (auto first = values.begin(); first != values.end();) {
    const auto split = std::upper_bound(first, values.end(), std::pair(first->first, false));
    const auto last = std::upper_bound(split, values.end(), std::pair(first->first, true));
    const auto of_before = static_cast<double>(split - first);
    const auto equal = static_cast<double>(last - first);
    u += (equal - of_before) * (earlier + of_before / 2);
    ties += equal * equal * equal - equal;
    earlier += of_before;
    first = last;
  }
  return TailOf(std::min(u, before_ * after_ - u), ties);
}

std::vector<std::optional<bool>> SignificantAmong(std::span<const double> p_values, double least_p,
                                                  double alpha) {
  auto left = static_cast<double>(p_values.size());
  std::vector<std::optional<bool>> verdicts(p_values.size());
  if (least_p * left > alpha) return verdicts;
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t test) { return p_values[test]; });
  bool passes = true;
  for (const size_t test : order)
    verdicts[test] = passes = passes && p_values[test] * left-- <= alpha;
  return verdicts;
}

}  // namespace loopscope
