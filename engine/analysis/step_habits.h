#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/idle_time.h"

namespace loopscope::inline analysis {

/// Something on which a step spends its time.
struct Habit {
  enum class Kind : uint8_t {
    kHost,     ///< An activity of the host that is not an operator.
    kWork,     ///< The kernels of one name, or without a device the operators.
    kAllWork,  ///< Those of all names together.
  };

  Kind kind = Kind::kAllWork;
  HostActivity activity = HostActivity::kDispatch;
  std::string name;  ///< It is empty for unrecorded time outside any range.

  friend auto operator<=>(const Habit&, const Habit&) = default;
};

/// The time of each habit, summed over some steps. Communication is left out, since a rank's time
/// in it depends on the other ranks.
using Habits = std::map<Habit, double>;

/// One for each rank. `steps` are some or all of the analysis's own, and `idle` is of those.
std::vector<Habits> FindHabits(const Analysis& analysis, std::span<const TraceStep> steps,
                               const IdleTime& idle);

/// Adds `more`, multiplied by `factor`.
void AddHabits(Habits& habits, const Habits& more, double factor = 1);

/// A habit, and how much more time some steps spend on it than others do.
struct Excess {
  Habit habit;
  double ns = 0;
};

/// What explains most of why steps with the habits `slow` take `extra_ns` longer than the median of
/// `others`. All are of one step. There is none if nothing explains a third.
std::optional<Excess> ExplainExcess(const Habits& slow, std::span<const Habits> others,
                                    double extra_ns);

}  // namespace loopscope::inline analysis
