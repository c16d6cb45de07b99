#include "diagnose/remedies.h"

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/kernel_traits.h"
#include "platform/target.h"
#include "schedule/recipes/recipes.h"

namespace loopscope::diagnose {
namespace {

using schedule::Recipe;
using schedule::Schedule;
using schedule::Stage;
using schedule::StepWriter;

// Whether a loop that the steps vectorise has an assertion, which keeps it scalar all the same.
bool LanesDiverge(const Schedule& schedule) {
  bool diverge = false;
  for (const schedule::LoopSite& site : schedule.draft().Loops()) {
    if (site.loop->kind != ForKind::kVectorized) continue;
    diverge |= Contains<AssertStmtNode>(site.loop);
  }
  return diverge;
}

// Each way is tried on the kernel as it is, and the first that is legal stands.
class RemedyFinder {
 public:
  RemedyFinder(PrimFunc kernel, Stage stage, const Var& loop, int threads)
      : kernel_(std::move(kernel)),
        stage_(std::move(stage)),
        threads_(threads),
        axis_(std::ranges::find(stage_.axes, loop, &Stage::Axis::var) - stage_.axes.begin()) {}

  std::vector<std::string> Find(AdviceKind kind) && {
    using enum AdviceKind;
    if (kind == kAliasing) return {"noalias"};
    if (kind == kStride || kind == kGather) MoveDenseLoopInside();
    if (kind == kCacheCapacity) Follow(RegisterTiles(stage_));
    if (kind == kCacheCapacity) BlockForCache();
    if (kind == kSpills) ShrinkTile();
    if (kind == kDivision) UndoFusion();
    if (kind == kImbalance) Rebalance();
    if (kind == kSmallParallel) MoveThreadsOutwards();
    if (kind == kScalarMaths) UseVectorMaths();
    if (kind == kDependenceChain) Follow(PartialSums(stage_), true);
    if (kind == kStride || kind == kGather || kind == kNotVectorised || kind == kDependenceChain)
      Follow(RecipesFor(stage_), kind != kStride);
    if (kind == kDependenceChain) InterleaveChains();
    return std::move(steps_);
  }

 private:
  void Attempt(const std::function<void(StepWriter&)>& way) {
    if (!steps_.empty()) return;
    try {
      Schedule schedule(kernel_);
      StepWriter writer(schedule);
      way(writer);
      if (!LanesDiverge(schedule)) steps_ = schedule.steps();
    } catch (const Error& refusal) {
      if (refusal.kind() != ErrorKind::kInput) throw;
    }
  }

  // Recipes choose their own vector and unrolled loops.
  void MakeSerial(StepWriter& steps) const {
    for (const Stage::Axis& axis : stage_.axes) {
      const ForKind kind = steps.schedule().draft().Find(axis.var).loop->kind;
      if (kind == ForKind::kVectorized || kind == ForKind::kUnrolled)
        steps.Do("serial", {axis.var});
    }
  }

  void Follow(std::vector<Recipe> recipes, bool only_dense = false) {
    constexpr size_t kMostTries = 3;
    constexpr double kDenseCycles = 1;
    std::ranges::stable_sort(recipes, {}, &Recipe::cycles);
    for (const Recipe& recipe : std::span(recipes).first(std::min(recipes.size(), kMostTries))) {
      if (recipe.kind == Recipe::Kind::kAsItIs || (only_dense && recipe.cycles > kDenseCycles))
        return;
      Attempt([&](StepWriter& steps) {
        MakeSerial(steps);
        recipe.apply(steps, stage_);
      });
    }
  }

  void MoveDenseLoopInside() {
    const size_t last = stage_.axes.size() - 1;
    for (size_t axis = last; axis-- > 0;) {
      const auto is_dense = [&](const Stage::Operand& one) {
        return !one.strides[axis].moves() || one.IsContiguous(axis);
      };
      const Stage::Axis& own = stage_.axes[axis];
      if (own.trips < 8 || stage_.LinesPerIteration(axis) == 0 ||
          !std::ranges::all_of(stage_.operands, is_dense))
        continue;
      if (own.reduces) Follow(PartialSums(stage_), true);
      Attempt([&](StepWriter& steps) {
        MakeSerial(steps);
        const bool is_parallel =
            steps.schedule().draft().Find(own.var).loop->kind == ForKind::kParallel;
        // The threads keep stretches of the loop.
        std::vector<Var> order;
        for (size_t inner = axis + 1; inner <= last; ++inner)
          order.push_back(stage_.axes[inner].var);
        order.push_back(is_parallel ? steps.Split(own, (own.trips + threads_ - 1) / threads_).second
                                    : own.var);
        steps.Reorder(order);
      });
    }
  }

  // A piece of the innermost loop goes outside the loop that comes back to the same elements.
  void BlockForCache() {
    const Stage::Axis& inner = stage_.axes.back();
    const double room = static_cast<double>(platform::HostTarget().level1_bytes) / 2;
    const double bytes = 64 * stage_.LinesPerIteration(stage_.axes.size() - 1);
    const auto piece =
        static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(room / std::max(bytes, 1.0))));
    Attempt([&](StepWriter& steps) {
      std::vector<Var> order;
      order.reserve(stage_.axes.size() + 1);
      for (const Stage::Axis& axis : stage_.axes) order.push_back(axis.var);
      const size_t moving =
          inner.trips > piece || order.size() < 3 ? order.size() - 1 : order.size() - 2;
      const int64_t factor =
          moving + 1 == order.size() ? piece : std::max<int64_t>(piece / inner.trips, 2);
      const auto [outer, own] = steps.Split(stage_.axes[moving], factor);
      order[moving] = own;
      order.insert(order.begin(), outer);
      steps.Reorder(order);
    });
  }

  // A part of the longest loop in the tile goes outside the hot one.
  void ShrinkTile() {
    const std::span tile = std::span(stage_.axes).subspan(axis_ + 1);
    if (tile.empty()) return;
    const int64_t lanes = LanesFor(stage_);
    double registers = 1.0 / static_cast<double>(lanes);
    for (const Stage::Axis& axis : tile) registers *= static_cast<double>(axis.trips);
    const bool by_lanes = tile.size() == 1 || tile.back().trips / lanes > tile.front().trips;
    const Stage::Axis& longest = by_lanes ? tile.back() : tile.front();
    const double room = 0.75 * platform::HostTarget().vector_registers;
    auto factor = static_cast<int64_t>(static_cast<double>(longest.trips) * room / registers);
    if (factor >= longest.trips) return;
    while (factor > 1 && longest.trips % factor != 0) --factor;
    Attempt([&](StepWriter& steps) {
      std::vector<Var> order{stage_.axes[axis_].var};
      for (const Stage::Axis& axis : tile) {
        if (&axis == &longest) break;
        order.push_back(axis.var);
      }
      order.insert(order.begin(), steps.Split(longest, factor).first);
      steps.Reorder(order);
    });
  }

  // Splitting by the divisor makes the quotient and the remainder variables of loops.
  void UndoFusion() {
    const Stage::Axis& own = stage_.axes.back();
    int64_t divisor = INT64_MAX;
    WalkNodes<BinaryNode>(Schedule(kernel_).draft().Find(own.var).loop, [&](const BinaryNode& one) {
      if (IsDivision(one.op) && one.dtype.is_integer() && Uses(one.a, own.var))
        divisor = std::min(divisor, ConstantInt(one.b).value_or(INT64_MAX));
    });
    if (divisor > 1 && divisor < own.trips)
      Attempt([&](StepWriter& steps) { steps.Split(own, divisor); });
  }

  void Rebalance() {
    const Stage::Axis& own = stage_.axes[axis_];
    if (own.trips >= 8 * threads_) {
      return Attempt([&](StepWriter& steps) {
        steps.Do("serial", {own.var});
        const auto [turns, thread] = steps.Split(own, threads_);
        steps.Reorder({thread, turns});
        steps.Do("parallel", {thread});
      });
    }
    if (axis_ + 1 == stage_.axes.size()) return;
    const Var& next = stage_.axes[axis_ + 1].var;
    if (axis_ + 2 < stage_.axes.size())
      Attempt([&](StepWriter& steps) { steps.Do("fuse", {own.var, next}); });
    Attempt([&](StepWriter& steps) {
      steps.Do("serial", {own.var});
      steps.Do("parallel", {next});
    });
  }

  void MoveThreadsOutwards() {
    Attempt([&](StepWriter& steps) {
      steps.Do("serial", {stage_.axes[axis_].var});
      for (const Stage::Axis& outer : std::span(stage_.axes).first(axis_)) {
        if (outer.trips >= threads_ && steps.Try("parallel", outer.var)) return;
      }
    });
  }

  void UseVectorMaths() {
    const ForKind kind = Schedule(kernel_).draft().Find(stage_.innermost()).loop->kind;
    if (kind != ForKind::kVectorized) Follow(RecipesFor(stage_));
    if (!HasFlag(kernel_, kVectorMaths) && (kind == ForKind::kVectorized || !steps_.empty()))
      steps_.emplace_back("vector_maths");
  }

  void InterleaveChains() {
    constexpr int64_t kChains = 8;
    for (size_t outer = axis_; outer-- > 0;) {
      if (stage_.axes[outer].reduces || stage_.axes[outer].trips < 2) continue;
      Attempt([&](StepWriter& steps) {
        const Var chains = steps.Split(stage_.axes[outer], kChains).second;
        std::vector<Var> order;
        for (size_t inner = outer + 1; inner <= axis_; ++inner)
          order.push_back(stage_.axes[inner].var);
        order.push_back(chains);
        steps.Reorder(order);
        steps.Do("unroll", {chains});
      });
    }
  }

  PrimFunc kernel_;
  Stage stage_;
  int threads_;
  size_t axis_;  // Of the loop that the advice is on.
  std::vector<std::string> steps_;
};

}  // namespace

std::vector<std::string> StepsFor(AdviceKind kind, const PrimFunc& kernel, const Var& loop,
                                  const SizeBindings& sizes, int threads) {
  Schedule schedule(kernel);
  if (!loop) {
    FuseStages(schedule, 0, true);
    return schedule.steps();
  }
  std::vector<Stage> stages = FindStages(schedule, sizes);
  std::erase_if(stages, [&](const Stage& stage) {
    return std::ranges::count(stage.axes, loop, &Stage::Axis::var) == 0;
  });
  if (stages.empty()) return {};
  return RemedyFinder(kernel, std::ranges::max(stages, {}, &Stage::iterations), loop, threads)
      .Find(kind);
}

}  // namespace loopscope::diagnose
