// The recipes that vectorise one loop: along a reduction, or across independent elements.

#include <cmath>
#include <ranges>

#include "platform/target.h"
#include "schedule/recipes/recipes.h"

namespace loopscope::schedule {
namespace {

// The stage's loops with one of them moved to the inside.
std::vector<Var> WithInnermost(const Stage& stage, size_t axis) {
  std::vector<Var> order;
  for (const Stage::Axis& other : std::span(stage.axes).subspan(axis + 1))
    order.push_back(other.var);
  order.push_back(stage.axes[axis].var);
  return order;
}

// A vector of a strided operand is put together lane by lane.
double CyclesInVectors(const Stage& stage, size_t axis) {
  const double lanes = static_cast<double>(std::min(LanesFor(stage), stage.axes[axis].trips));
  double cycles = 0.5 / lanes + stage.LinesPerIteration(axis);
  for (const Stage::Operand& operand : stage.operands)
    cycles += operand.strides[axis].moves() && !operand.IsContiguous(axis) ? 1 : 0;
  return cycles;
}

// Adding up the lanes one by one would be a chain of its own, so it takes several rounds.
void CombineLanes(StepWriter& steps, Var lanes, int64_t count, std::span<const int64_t> widths) {
  for (const int64_t width : widths) {
    const Var sum = steps.FollowerOf(lanes, "sum");
    if (!sum || width >= count) continue;
    lanes = steps.Split({sum, std::exchange(count, width), true}, width).second;
    steps.Do("rfactor", {lanes});
    steps.Do("vectorize", {lanes});
  }
}

struct Sums {
  size_t axis = 0;
  int64_t vectors = 1;
  int64_t rows = 1;  // Of the nearest independent axis, which then share the other operands.
  bool folds_vector = false;
};

void WriteSums(StepWriter& steps, const Stage& stage, const Sums& sums) {
  steps.Reorder(WithInnermost(stage, sums.axis));
  const int64_t count = sums.vectors * LanesFor(stage);
  const Var lanes = steps.Split(stage.axes[sums.axis], count).second;
  steps.Do("rfactor", {lanes});
  const std::array<int64_t, 2> widths{LanesFor(stage), 4};
  CombineLanes(steps, lanes, count, std::span(widths).first(sums.folds_vector ? 2 : 1));
  if (sums.rows > 1) {
    const auto axis = std::ranges::find_if(std::views::reverse(stage.axes),
                                           [](const Stage::Axis& one) { return !one.reduces; });
    const Var rows = steps.Split(*axis, sums.rows).second;
    std::vector<Var> order;
    bool is_inside = false;
    for (const Stmt& stmt : steps.schedule().draft().Find(lanes).around.path) {
      const auto* loop = stmt.As<ForNode>();
      if (loop != nullptr && is_inside) order.push_back(loop->loop_var);
      is_inside |= loop != nullptr && loop->loop_var == rows;
    }
    order.push_back(rows);
    steps.Reorder(order);
    steps.Do("unroll", {rows});
  }
  steps.Do("vectorize", {lanes});
}

void WriteVectorLoop(StepWriter& steps, const Stage& stage, size_t axis, int64_t vectors) {
  steps.Reorder(WithInnermost(stage, axis));
  const Stage::Axis& own = stage.axes[axis];
  steps.Do("vectorize",
           {vectors == 0 ? own.var : steps.Split(own, vectors * LanesFor(stage)).second});
}

// A transposition is done in squares, whose lines are all used before they leave the cache.
void WriteSquares(StepWriter& steps, const Stage& stage, size_t axis, size_t across, int64_t side) {
  const auto [columns, column] = steps.Split(stage.axes[axis], side);
  const auto [rows, row] = steps.Split(stage.axes[across], side);
  steps.Reorder({rows, columns, row, column});
  steps.Try("vectorize", column);
}

}  // namespace

int64_t LanesFor(const Stage& stage) {
  const DataType type = stage.operands[0].buffer->dtype;
  return platform::HostTarget().vector_bits / std::max(type.bits(), type.is_float() ? 32 : 8);
}

std::vector<Recipe> PartialSums(const Stage& stage) {
  const bool has_rows = !std::ranges::all_of(stage.axes, &Stage::Axis::reduces);
  std::vector<Recipe> recipes;
  const auto add = [&](const Sums& sums) {
    const auto width = static_cast<double>(LanesFor(stage));
    const auto lanes = static_cast<double>(sums.vectors) * width;
    const double chain = 4 / (lanes * static_cast<double>(sums.rows));
    const double ending =
        static_cast<double>(4 * sums.vectors) + (sums.folds_vector ? 24 : 4 * width);
    const auto trips = static_cast<double>(stage.axes[sums.axis].trips);
    const double tail = std::fmod(trips, lanes) != 0 ? 8 : 0;
    recipes.push_back(
        {Recipe::Kind::kPartialSums,
         {static_cast<int64_t>(sums.axis), sums.vectors, sums.rows, sums.folds_vector ? 1 : 0},
         std::max(CyclesInVectors(stage, sums.axis), chain) * (sums.rows > 1 ? 1.25 : 1) +
             0.1 * chain + (ending + tail) / trips,
         [sums](StepWriter& steps, const Stage& now) { WriteSums(steps, now, sums); }});
  };
  for (size_t axis = 0; axis < stage.axes.size(); ++axis) {
    for (const int64_t vectors : {1, 2, 4}) {
      if (!stage.axes[axis].reduces || 2 * vectors * LanesFor(stage) > stage.axes[axis].trips)
        continue;
      for (const int64_t rows : {1, 4}) {
        if (rows > 1 && !has_rows) continue;
        add({axis, vectors, rows, true});
        add({axis, vectors, rows, false});
      }
    }
  }
  return recipes;
}

std::vector<Recipe> VectorLoops(const Stage& stage) {
  std::vector<Recipe> recipes;
  for (size_t axis = 0; axis < stage.axes.size(); ++axis) {
    const Stage::Axis& own = stage.axes[axis];
    if (own.reduces || own.trips < 2) continue;
    const double cycles = CyclesInVectors(stage, axis) * (axis + 1 < stage.axes.size() ? 1.05 : 1);
    for (const int64_t vectors : {0, 1, 4}) {
      if (vectors == 0 ? !own.is_fixed : vectors * LanesFor(stage) >= own.trips) continue;
      recipes.push_back({Recipe::Kind::kVectorLoop,
                         {static_cast<int64_t>(axis), vectors, -1},
                         cycles * (vectors == 0 ? 1 : 1.01),
                         [=](StepWriter& steps, const Stage& now) {
                           WriteVectorLoop(steps, now, axis, vectors);
                         }});
    }
    for (size_t across = 0; across < stage.axes.size() && !stage.reduces(); ++across) {
      const auto is_turned = [&](const Stage::Operand& one) {
        return one.IsContiguous(across) && one.strides[axis].moves() && across != axis;
      };
      if (std::ranges::none_of(stage.operands, is_turned)) continue;
      for (const int64_t side : {16, 8, 32}) {
        const double preference =
            (side == 16 ? 1 : 1.01) * (stage.operands[0].IsContiguous(axis) ? 1 : 1.1);
        recipes.push_back({Recipe::Kind::kVectorLoop,
                           {static_cast<int64_t>(axis), side, static_cast<int64_t>(across)},
                           (cycles - 0.5) * preference,
                           [=](StepWriter& steps, const Stage& now) {
                             WriteSquares(steps, now, axis, across, side);
                           }});
      }
    }
  }
  return recipes;
}

std::vector<Recipe> RecipesFor(const Stage& stage) {
  constexpr double kScalarCycles = 4;
  std::vector<Recipe> recipes = RegisterTiles(stage);
  std::ranges::move(PartialSums(stage), std::back_inserter(recipes));
  std::ranges::move(VectorLoops(stage), std::back_inserter(recipes));
  recipes.push_back({.cycles = kScalarCycles, .apply = [](StepWriter&, const Stage&) {}});
  std::ranges::stable_sort(recipes, {}, &Recipe::cycles);
  return recipes;
}

}  // namespace loopscope::schedule
