#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"
#include "analysis/significance.h"

namespace loopscope::inline analysis {

/// An index into the pairs below.
enum Side : uint8_t { kBefore, kAfter };
inline constexpr std::array kSides{kBefore, kAfter};

/// One kind of call on both sides. Its times are self times, in an average step.
struct ComparedRow {
  struct Half {
    double ns = 0;
    double calls = 0;
    std::string name;
    FrameId frame = kNoFrame;
    std::vector<std::string> kernels;  ///< That it launched, or is made of; most time first.
  };

  std::string shape;
  bool is_on_gpu = false;
  /// Then it is named after an operator, and holds the kernels of it that only one side has.
  /// Its calls are the operator's, however many kernels and fills each of them launches.
  bool has_other_kernels = false;
  std::array<Half, 2> sides;
  ChangeVerdict verdict = ChangeVerdict::kUntested;
  std::vector<ComparedRow> loops;  ///< Of one of our own kernels. They divide its time.

  const std::string& name() const { return sides[sides[kAfter].calls > 0 ? kAfter : kBefore].name; }
  double change_ns() const { return sides[kAfter].ns - sides[kBefore].ns; }
  std::optional<bool> is_significant() const { return IsSignificant(verdict); }
};

/// Shows that two recordings without steps hold different amounts of work.
struct UnequalWork {
  std::string name;  ///< The longest of the rows whose calls differ.
  std::array<double, 2> calls{};
  bool is_on_gpu = false;
  std::array<double, 2> all_calls{};  ///< On the GPU or the host, as the row is.
};

enum class GateResult : uint8_t { kPassed, kMedianGrew, kMeanGrew, kLoopGrew, kNotComparable };

struct Comparison {
  std::array<StepStatistics, 2> steps;
  std::array<bool, 2> has_steps{};
  std::string phase;               ///< Of the steps on both sides, if steps have phases.
  bool has_unlike_phases = false;  ///< The steps have phases, and none is on both sides.
  std::array<std::optional<int64_t>, 2> tokens;  ///< In a median step, where a server gives them.
  bool has_unlike_batches = false;               ///< The tokens may explain the change in time.
  std::optional<UnequalWork> unequal_work;
  /// The mean step. With several ranks, a step takes as long as on the slowest.
  std::array<double, 2> mean_ns{};
  std::array<double, 2> between_ns{};  ///< From one step to the next, which the rest leaves out.
  bool are_steps_chosen = false;       ///< Then the user has said which time matters.
  std::array<int64_t, 2> warm_up{};    ///< How many steps are left out as that.
  ChangeVerdict median_verdict = ChangeVerdict::kUntested;
  std::optional<StallChange> stalls;
  ChangeVerdict verdict = ChangeVerdict::kUntested;  ///< Of the steps: the last two together.
  std::vector<ComparedRow> rows;                     ///< Largest change first.
  bool omits_background_threads = false;             ///< Of either side, from the rows.
  /// A mean step less its rows: time outside every slice, less work that ran at the same time.
  std::array<double, 2> remainder_ns{};
  std::array<std::vector<int32_t>, 2> row_of_slice;  ///< Or -1.

  /// Of the median step, as a fraction.
  double change() const;
  double mean_change() const;
  /// Of the mean step together with the time before it.
  double loop_change() const;
  std::optional<bool> is_significant() const { return IsSignificant(verdict); }
  /// If not, the times of the two sides are of different things, and their change means nothing.
  bool is_comparable() const {
    return has_steps[kBefore] == has_steps[kAfter] && !unequal_work && !has_unlike_phases &&
           !has_unlike_batches;
  }
  /// Whether the median or the mean grew by more than `percent`. Only noise excuses that. The time
  /// between steps counts too, unless the user chose them.
  GateResult Gate(double percent) const;
  std::vector<SliceId> SlicesOf(size_t row, Side side) const;
};

/// The verdict on the times of steps that have no rows. Only rows can show how far the machine has
/// drifted, so the least drift of a host is assumed.
ChangeVerdict JudgeStepsAlone(std::span<const double> before, std::span<const double> after);

/// For two runs of our own: what a frame of either side is known by on both, or nothing.
using FrameMatcher = std::function<std::optional<size_t>(Side, FrameId)>;

Comparison CompareTraces(const Analysis& before, const Analysis& after,
                         const FrameMatcher& match_frame = nullptr);

}  // namespace loopscope::inline analysis
