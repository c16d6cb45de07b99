#include "tune/space.h"

#include <cmath>
#include <numeric>

#include "ir/visit.h"
#include "passes/kernel_traits.h"

namespace loopscope::tune {
namespace {

using schedule::Recipe;
using schedule::Schedule;
using schedule::Stage;

bool CallsVectorisableMaths(const PrimFunc& kernel) {
  using enum Intrinsic;
  constexpr std::array kFunctions{kExp, kLog, kLog1p, kSin, kCos, kErf, kTanh, kSigmoid};
  bool calls = false;
  WalkNodes<CallNode>(kernel->body, [&](const CallNode& call) {
    calls |= call.dtype.bits() <= 32 && std::ranges::count(kFunctions, call.op) > 0;
  });
  return calls;
}

// The kinds that the user gave to loops would stand in the way of others.
Schedule AllSerial(const PrimFunc& kernel) {
  Schedule schedule(kernel);
  for (const schedule::LoopSite& site : schedule.draft().Loops()) {
    if (site.loop->kind != ForKind::kSerial)
      schedule::StepWriter(schedule).Try("serial", site.loop->loop_var);
  }
  return schedule;
}

bool OfOneFamily(const Recipe& a, const Recipe& b) {
  return a.kind == b.kind && (a.knobs.empty() || a.knobs[0] == b.knobs[0]);
}

int Differences(const Recipe& a, const Recipe& b) {
  int count = a.kind == b.kind ? 0 : INT_MAX;
  for (size_t knob = 0; a.kind == b.kind && knob < a.knobs.size(); ++knob)
    count += a.knobs[knob] != b.knobs[knob] ? 1 : 0;
  return count;
}

}  // namespace

SearchSpace::SearchSpace(const PrimFunc& kernel, SizeBindings sizes, int threads,
                         const TuneSettings& settings)
    : sizes_(std::move(sizes)),
      threads_(threads),
      wants_vector_maths_(settings.allows_vector_maths && CallsVectorisableMaths(kernel)) {
  constexpr size_t kDeepestFusion = 3;
  const Schedule serial = AllSerial(kernel);
  AddLayout(serial);
  for (size_t depth = 0; depth < kDeepestFusion; ++depth) {
    for (const bool inlines : {false, true}) {
      Schedule fused = serial;
      FuseStages(fused, depth, inlines);
      AddLayout(fused);
    }
  }
  // The user's own schedule may lack only threads, or vector maths.
  if (!serial.steps().empty()) layouts_.push_back({Schedule(kernel)});
}

void SearchSpace::AddLayout(const Schedule& schedule) {
  constexpr double kMathsWeight = 8;
  constexpr double kLeastWeight = 0.0005;
  constexpr size_t kMostStages = 16;
  const auto is_same = [&](const Layout& one) { return one.schedule.steps() == schedule.steps(); };
  if (std::ranges::any_of(layouts_, is_same)) return;
  std::vector<StageChoices> stages;
  double whole = 0;
  for (const Stage& stage : FindStages(schedule, sizes_)) {
    stages.push_back({stage.innermost(), stage.axes.size(),
                      stage.iterations * (stage.calls_maths ? kMathsWeight : 1),
                      RecipesFor(stage)});
    whole += stages.back().weight;
  }
  std::erase_if(stages, [&](const StageChoices& one) { return one.weight < kLeastWeight * whole; });
  std::ranges::stable_sort(stages, std::greater(), &StageChoices::weight);
  if (stages.size() > kMostStages) stages.resize(kMostStages);
  layouts_.push_back({schedule, std::move(stages)});
}

std::optional<size_t> SearchSpace::NextRecipe(const Plan& best, size_t stage) const {
  constexpr double kHopeless = 3;  // Times the estimate of the recipe in use.
  const StageChoices& choices = layouts_[best.layout].stages[stage];
  const std::vector<Recipe>& recipes = choices.recipes;
  const Recipe& current = recipes[best.recipes[stage]];
  std::vector<const Recipe*> tried;
  for (const Plan& plan : given_) {
    if (plan.layout == best.layout) tried.push_back(&recipes[plan.recipes[stage]]);
  }
  std::optional<size_t> next;
  double least = HUGE_VAL;
  for (size_t index = 0; index < recipes.size(); ++index) {
    const Recipe& recipe = recipes[index];
    if (choices.refused.contains(index) || std::ranges::count(tried, &recipe) > 0 ||
        (recipe.cycles > kHopeless * current.cycles && recipe.kind != Recipe::Kind::kAsItIs))
      continue;
    const bool opens_family =
        std::ranges::none_of(tried, [&](const Recipe* one) { return OfOneFamily(*one, recipe); });
    const int distance = std::min(Differences(recipe, current), 4);
    const double rank = recipe.cycles * (opens_family ? 0.7 : std::pow(1.5, distance - 1));
    if (rank < least) std::tie(next, least) = std::pair(index, rank);
  }
  return next;
}

std::optional<Plan> SearchSpace::Next(const std::optional<Plan>& best) {
  constexpr int kThreadings = 2;
  constexpr int kTurnsPerThreading = 6;
  constexpr int kMostTries = 400;
  if (started_ < layouts_.size()) {
    const size_t layout = started_++;
    return Plan{layout, std::vector<size_t>(layouts_[layout].stages.size())};
  }
  if (!best) return std::nullopt;
  if (threads_ > 1 && ++turns_ % kTurnsPerThreading == 0) {
    Plan plan = *best;
    plan.threading = (plan.threading + 1) % kThreadings;
    if (given_.insert(plan).second) return plan;
  }
  std::vector<StageChoices>& stages = layouts_[best->layout].stages;
  std::vector<size_t> order(stages.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t stage) {
    return (stages[stage].tries + 1) / std::sqrt(stages[stage].weight);
  });
  for (const size_t stage : order) {
    const std::optional<size_t> recipe = NextRecipe(*best, stage);
    if (!recipe || ++stages[stage].tries > kMostTries) continue;
    Plan plan = *best;
    plan.recipes[stage] = *recipe;
    given_.insert(plan);
    return plan;
  }
  return std::nullopt;
}

bool SearchSpace::Apply(Schedule& schedule, StageChoices& choices, size_t recipe) const try {
  // The recipes of other stages may have given this one's outer loops new variables.
  const std::vector<Stage> stages = FindStages(schedule, sizes_);
  const auto stage = std::ranges::find(stages, choices.innermost, &Stage::innermost);
  if (choices.recipes[recipe].kind == Recipe::Kind::kAsItIs) return true;
  if (stage == stages.end() || stage->axes.size() != choices.depth) return false;
  Schedule attempt = schedule;
  schedule::StepWriter steps(attempt);
  choices.recipes[recipe].apply(steps, *stage);
  schedule = std::move(attempt);
  return true;
} catch (const Error& refusal) {
  if (refusal.kind() != ErrorKind::kInput) throw;
  choices.refused.insert(recipe);
  return false;
}

std::optional<Schedule> SearchSpace::Build(Plan& plan, const std::optional<Plan>& best) {
  constexpr size_t kMostRefusals = 12;
  Layout& layout = layouts_[plan.layout];
  const bool is_first = !best || best->layout != plan.layout;
  Schedule schedule = layout.schedule;
  for (size_t stage = 0; stage < layout.stages.size(); ++stage) {
    StageChoices& choices = layout.stages[stage];
    size_t& recipe = plan.recipes[stage];
    const bool is_new = !is_first && recipe != best->recipes[stage];
    std::vector<size_t> failed;
    while (!Apply(schedule, choices, recipe)) {
      if (is_new) return std::nullopt;
      // It goes on with another family, and in the end leaves the stage as it is.
      failed.push_back(recipe);
      const auto is_fresh = [&](const Recipe& one) {
        return one.kind == Recipe::Kind::kAsItIs ||
               (failed.size() < kMostRefusals && std::ranges::none_of(failed, [&](size_t other) {
                  return OfOneFamily(one, choices.recipes[other]);
                }));
      };
      recipe = std::ranges::find_if(choices.recipes, is_fresh) - choices.recipes.begin();
    }
  }
  given_.insert(plan);
  if (threads_ > 1) Parallelise(schedule, sizes_, threads_, plan.threading);
  if (wants_vector_maths_ && !HasFlag(schedule.original(), kVectorMaths))
    schedule.Apply("vector_maths");
  // The steps have assumed it already, and the compiler can then keep values in registers.
  if (schedule.Has(schedule::Caveat::kNoAlias)) schedule.Apply("noalias");
  return schedule;
}

}  // namespace loopscope::tune
