#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace loopscope::inline analysis {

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

/// The two-sided sign test of whether the nth value of one sample tends to exceed the nth of the
/// other. The samples must be equally long.
double SignTestPValue(std::span<const double> before, std::span<const double> after);

/// Holm's correction: which of the tests pass, if the chance that any passes falsely is `alpha`.
/// They are all nothing if even `least_p` would not pass.
std::vector<std::optional<bool>> SignificantAmong(std::span<const double> p_values, double least_p,
                                                  double alpha);

/// What two recordings show about a difference in time.
enum class ChangeVerdict : uint8_t {
  kUntested,   ///< There are too few steps, or none.
  kNoise,      ///< The steps of one recording differ as much among themselves.
  kSmall,      ///< It is more than noise, but too small a part of a step to matter.
  kDrift,      ///< It is more than noise, but two runs of one program may differ as much.
  kSlowSteps,  ///< The mean differs through a few slow steps, which may be accidents.
  kShift,      ///< The typical step changed.
  kStall,      ///< A stall that comes at a regular interval appeared, went or changed.
};

/// True for a confirmed change, false if there is none that matters, and nothing if it is unknown.
std::optional<bool> IsSignificant(ChangeVerdict verdict);

/// The slow steps of the side that loses more time to them. A rank test is blind to these, because
/// it counts the steps that are slower and does not weigh them.
struct StallChange {
  bool is_after = false;  ///< Which side has them.
  size_t count = 0;       ///< Slow steps in a row count as one stall.
  size_t steps = 0;       ///< How many are slow in all.
  double step_ns = 0;     ///< What a mean one of those adds.
  size_t period = 0;      ///< In steps, or 0 if the stalls come at no regular interval.
  double each_ns = 0;     ///< What a typical one adds.
  /// Whether they are periodic, and the other side is long enough to show that it has no like.
  bool is_confirmed = false;
};

/// Takes a time for each step, in order. The result is nothing unless slow steps make the means
/// differ by a hundredth of `step_ns`, which is the length of a typical step.
std::optional<StallChange> CompareStalls(std::span<const double> before,
                                         std::span<const double> after, double step_ns);

/// How the typical one of some times moved. Ratios are natural logarithms, so that they add.
struct TimeShift {
  TimeShift() = default;
  /// Neither may be empty.
  TimeShift(std::span<const double> before, std::span<const double> after);

  /// Whether both sides have any time, so that there is a ratio.
  bool has_ratio() const { return before_ns > 0 && after_ns > 0; }
  double ratio() const;
  double change_ns() const { return after_ns - before_ns; }

  /// The medians, or the means if either median is zero.
  double before_ns = 0;
  double after_ns = 0;
  /// The ratio of the upper quartile to the lower, on the side where it is greater.
  double spread = 0;
};

/// Estimates how far the machine alone moved the times between two recordings.
///
/// The steps of one recording share a clock speed, a memory layout and neighbours, so a test on
/// steps finds nearly any two recordings different. With one recording on each side, the only
/// witnesses of such drift are the other rows: an edit moves a few rows, and a slower machine moves
/// most of them. It does not move them equally, so a row must move twice as far as the others did,
/// and further by its own spread, which shows how much it reacts to the machine. Short calls
/// suffer most from cold caches, so the more the rows moved, the larger a part of the step a change
/// must be.
///
/// The weakness is that an edit which moves most rows looks like drift, up to `Limits::most`.
class DriftEstimate {
 public:
  /// The drift that is assumed whatever the rows show, and the most that they can show, as factors.
  struct Limits {
    double least;
    double most;
    double of_a_step;  ///< A change of this share of a step is never too short to judge.
  };
  static constexpr Limits kHost{1.05, 2, 0.05};
  static constexpr Limits kGpu{1.02, 1.1, 0.01};

  /// A row that does the same work on both sides. Its shift must have a ratio.
  struct Witness {
    std::string_view name;
    TimeShift shift;
  };

  DriftEstimate(std::vector<Witness> witnesses, Limits limits, double step_ns);

  /// Whether drift could have made this shift. Rows that are called `name` are not witnesses,
  /// because one edit changes every call of a kernel.
  bool CouldExplain(const TimeShift& shift, std::optional<std::string_view> name = {}) const;

 private:
  double UpperQuartile(bool is_slower, std::optional<std::string_view> name) const;

  std::vector<Witness> witnesses_;  // In order of their ratios.
  Limits limits_;
  double least_ns_ = 0;
};

}  // namespace loopscope::inline analysis
