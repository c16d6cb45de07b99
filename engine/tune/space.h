#pragma once

#include <set>

#include "record/tuning.h"
#include "schedule/recipes/recipes.h"

namespace loopscope::tune {

/// A point of the search space.
struct Plan {
  size_t layout = 0;            ///< How the stages are fused.
  std::vector<size_t> recipes;  ///< For each stage of that layout.
  int threading = 0;            ///< Which loops are parallel.

  auto operator<=>(const Plan&) const = default;
};

/// The schedules that a search chooses from, and the order in which it meets them.
///
/// Each layout starts with the recipes that their estimates favour. After that the search changes
/// one stage of the best plan at a time, the heavier stages more often. For a stage it first tries
/// the best estimate of each family of recipes, since estimates compare families poorly. It then
/// tries the neighbours of the best recipe, which differ in one knob.
class SearchSpace {
 public:
  SearchSpace(const PrimFunc& kernel, SizeBindings sizes, int threads,
              const TuneSettings& settings);

  /// A plan that has not been given before. Nothing once no promising one is left.
  std::optional<Plan> Next(const std::optional<Plan>& best);
  /// Nothing if the recipe that is new in the plan, against `best`, is not legal.
  std::optional<schedule::Schedule> Build(Plan& plan, const std::optional<Plan>& best);

 private:
  struct StageChoices {
    Var innermost;
    size_t depth = 0;
    double weight = 0;
    std::vector<schedule::Recipe> recipes;
    std::set<size_t> refused;
    int tries = 0;
  };
  struct Layout {
    schedule::Schedule schedule;
    std::vector<StageChoices> stages;  // The heaviest first.
  };

  void AddLayout(const schedule::Schedule& schedule);
  std::optional<size_t> NextRecipe(const Plan& best, size_t stage) const;
  bool Apply(schedule::Schedule& schedule, StageChoices& choices, size_t recipe) const;

  SizeBindings sizes_;
  int threads_;
  bool wants_vector_maths_ = false;
  std::vector<Layout> layouts_;
  std::set<Plan> given_;
  int turns_ = 0;
  size_t started_ = 0;  // Layouts.
};

}  // namespace loopscope::tune
