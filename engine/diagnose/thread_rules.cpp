// The advice on parallel loops: imbalance, small_parallel and race.

#include "diagnose/hot_loop.h"
#include "ir/visit.h"
#include "passes/races.h"
#include "support/text.h"

namespace loopscope::diagnose {
namespace {

// Whether the text gives some iterations more to do than others.
bool HasUnevenWork(const ForNode& loop) {
  bool is_uneven = Contains<WhileNode>(loop.body) || HasJump(loop.body);
  const auto check = [&](const PrimExpr& expr) {
    is_uneven |= Uses(expr, loop.loop_var) || Contains<BufferLoadNode>(expr);
  };
  WalkNodes<ForNode>(loop.body, [&](const ForNode& inner) { check(inner.TripCount()); });
  WalkNodes<IfThenElseNode>(loop.body, [&](const IfThenElseNode& one) { check(one.condition); });
  return is_uneven;
}

}  // namespace

std::optional<Advice> CheckThreads(const ForNode& loop, const LoopTime& time, int threads) {
  constexpr double kShortLaunchNanos = 5000;
  constexpr double kLeastImbalance = 0.25;
  if (!time.parallel || threads < 2 || !(time.facts.entries > 0)) return std::nullopt;
  const ParallelStep& step = time.parallel_step;
  const double launches = time.facts.entries;
  const double overhead = 1 - step.slowest_ns / step.wall_ns;
  if (step.slowest_ns / launches < kShortLaunchNanos && overhead > 0.35 &&
      (launches > 1 || step.thread_ns < step.wall_ns)) {
    return Advice{
        .kind = AdviceKind::kSmallParallel,
        .message =
            fmt::format("the loop is launched {:.0f} times in a step. Each launch takes {}, of "
                        "which the busiest thread works {}",
                        launches, FormatDuration(step.wall_ns / launches),
                        FormatDuration(step.slowest_ns / launches)),
        .remedy = "make a loop further out parallel instead, or run this one on one thread",
        .gain = std::max(overhead, 0.9)};
  }
  // A neighbour on one processor also slows a worker, so the text must show a cause.
  const double trips = time.Trips();
  const double by_count = std::ceil(trips / threads) * threads / trips - 1;
  const double imbalance = step.slowest_ns * threads / step.thread_ns - 1;
  const bool is_by_count = by_count >= kLeastImbalance;
  if (imbalance < 0.8 * kLeastImbalance || !(is_by_count || HasUnevenWork(loop)))
    return std::nullopt;
  return Advice{
      .kind = AdviceKind::kImbalance,
      .message = fmt::format(
          "the slowest of {} threads takes {:.0f}% longer than an even share, because {}", threads,
          100 * imbalance,
          is_by_count ? fmt::format("they share only {:.0f} iterations", trips)
                      : "each gets one stretch of iterations whose work differs"),
      .remedy = is_by_count
                    ? "give the threads more iterations, by fusing the loop with the next"
                    : "deal the iterations out in turn, so that each thread gets some of each size",
      .gain = imbalance / (1 + imbalance)};
}

std::vector<Advice> AdviseOnRaces(const PrimFunc& kernel, const SizeBindings& sizes) {
  std::vector<Advice> advice;
  for (const Race& race : FindRaces(kernel, sizes)) {
    advice.push_back({AdviceKind::kRace, kernel->name, race.loop.position.line, race.var,
                      race.loop.frame(), race.message, race.remedy});
  }
  return advice;
}

}  // namespace loopscope::diagnose
