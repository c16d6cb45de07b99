#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace loopscope {

/// Mann and Whitney's test of whether two samples come from one distribution. It is exact for up to
/// 50 values, where ties make it cautious, and otherwise uses the normal approximation.
class MannWhitney {
 public:
  /// For samples of these sizes.
  MannWhitney(size_t before, size_t after);

  /// Two-sided.
  double PValue(std::span<const double> before, std::span<const double> after) const;
  /// That of samples which do not overlap.
  double LeastPValue() const { return TailOf(0, 0); }
  /// The same, but for one value that lies beyond all of the other sample.
  double PValueWithOutlier() const {
    return TailOf(std::min(std::max(before_, after_), before_ * after_ / 2), 0);
  }

 private:
  double TailOf(double u, double ties) const;

  double before_;
  double after_;
  std::vector<double> at_most_;  // The chance of each value of U, or a smaller one.
};

/// Holm's correction: which of the tests pass, if the chance that any passes falsely is `alpha`.
/// They are all nothing if even `least_p` would not pass.
std::vector<std::optional<bool>> SignificantAmong(std::span<const double> p_values, double least_p,
                                                  double alpha);

}  // namespace loopscope
