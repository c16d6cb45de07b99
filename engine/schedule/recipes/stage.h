#pragma once

#include "arith/strides.h"
#include "schedule/schedule.h"

namespace loopscope::schedule {

/// An innermost loop with the loops around it, as recipes see them.
struct Stage {
  struct Axis {
    Var var;
    int64_t trips = 0;  ///< With the sizes of the run. Where data decides, it is a guess.
    bool is_fixed = false;
    bool reduces = false;  ///< Its iterations accumulate into the same elements.
  };
  struct Operand {
    Buffer buffer;
    std::vector<arith::Stride> strides;  ///< One for each axis.
    bool writes = false;
    bool is_conditional = false;  ///< It is read only if a test holds, as with padding.

    /// Whether neighbouring iterations of an axis touch neighbouring elements.
    bool IsContiguous(size_t axis) const;
  };

  std::vector<Axis> axes;  ///< Outermost first.
  /// Only those in the innermost loop. The first is what it accumulates into, or else stores.
  std::vector<Operand> operands;
  bool calls_maths = false;
  double iterations = 0;

  const Var& innermost() const { return axes.back().var; }
  bool reduces() const { return std::ranges::any_of(axes, &Axis::reduces); }
  /// The cache lines that each iteration would newly touch if this axis were the innermost.
  double LinesPerIteration(size_t axis) const;
};

/// In the order of the text.
std::vector<Stage> FindStages(const Schedule& schedule, const SizeBindings& sizes);

/// Applies steps to loops that are known by their variables. A step that fails throws.
class StepWriter {
 public:
  explicit StepWriter(Schedule& schedule) : schedule_(schedule) {}

  void Do(std::string_view step, std::initializer_list<Var> loops) {
    schedule_.Apply(Text(step, loops));
  }
  bool Try(std::string_view step, const Var& loop) { return schedule_.Try(Text(step, {&loop, 1})); }
  /// Null loops are left out, and so is the step if the loops are in that order already.
  void Reorder(std::vector<Var> loops);
  /// Gives the outer loop and the inner one. An axis that is no longer than `factor` stays whole,
  /// and then the outer loop is null. With a factor of 1 the inner one is.
  std::pair<Var, Var> Split(const Stage::Axis& axis, int64_t factor);
  /// The loop that a step has made to follow `leader`, and whose name has this suffix. May be null.
  Var FollowerOf(const Var& leader, std::string_view suffix) const;

  Schedule& schedule() { return schedule_; }

 private:
  std::string Text(std::string_view step, std::span<const Var> loops) const;

  Schedule& schedule_;
};

}  // namespace loopscope::schedule
