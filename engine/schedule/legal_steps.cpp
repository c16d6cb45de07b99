#include "schedule/legal_steps.h"

#include <ranges>

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "schedule/blocks.h"
#include "schedule/legality.h"
#include "schedule/scratch.h"
#include "schedule/steps/steps.h"

namespace loopscope::schedule {
namespace {

void AddLoopSteps(const Draft& draft, const LoopSite& site, std::vector<std::string>& steps) {
  const std::string name = draft.NameOf(site.loop->loop_var);
  for (const int factor : {4, 16, 64}) {
    if (ConstantInt(site.loop->TripCount()).value_or(INT64_MAX) > factor)
      steps.push_back(fmt::format("split {} {}", name, factor));
  }
  const auto outer =
      std::ranges::find_if(std::views::reverse(site.around.path),
                           [](const Stmt& stmt) { return stmt.As<ForNode>() != nullptr; });
  if (outer != site.around.path.rend())
    steps.push_back(
        fmt::format("reorder {} {}", name, draft.NameOf(outer->As<ForNode>()->loop_var)));
  std::vector<std::string> next;
  arith::WalkLoops(site.loop->body, [&](const ForNode& inner, const arith::Context& between) {
    if (std::ranges::none_of(between.path,
                             [](const Stmt& one) { return one.As<ForNode>() != nullptr; }))
      next.push_back(draft.NameOf(inner.loop_var));
  });
  for (const std::string& inner : next) steps.push_back(fmt::format("reorder {} {}", inner, name));
  for (const std::string& inner : next) steps.push_back(fmt::format("fuse {} {}", name, inner));
  for (const auto& [word, kind] : {std::pair("vectorize", ForKind::kVectorized),
                                   {"unroll", ForKind::kUnrolled},
                                   {"parallel", ForKind::kParallel},
                                   {"serial", ForKind::kSerial}}) {
    if (site.loop->kind != kind) steps.push_back(fmt::format("{} {}", word, name));
  }
}

void AddBufferSteps(const Draft& draft, const LoopSite& site, std::vector<std::string>& steps) {
  const std::string name = draft.NameOf(site.loop->loop_var);
  const Stmt plain = WithoutBlocks(site.loop);
  std::vector<std::pair<Buffer, bool>> used;  // Each with whether it is written.
  bool accumulates = false;
  for (const arith::Access& access : arith::ListAccesses(plain)) {
    auto known = std::ranges::find(used, access.buffer, &std::pair<Buffer, bool>::first);
    (known != used.end() ? *known : used.emplace_back(access.buffer, false)).second |=
        access.writes;
    const auto moves = [&](const PrimExpr& index) { return Uses(index, site.loop->loop_var); };
    accumulates |= AccumulatingOp(access) && std::ranges::none_of(access.indices, moves);
  }
  for (const auto& [buffer, is_written] : used) {
    const Stmt allocation = FindAllocation(draft.kernel, buffer);
    if (allocation && Holds(site.loop, allocation)) continue;
    if (Contains<ForNode>(site.loop->body))
      steps.push_back(
          fmt::format("cache_{} {} {}", is_written ? "write" : "read", buffer->name, name));
    if (!allocation || is_written) continue;
    steps.push_back(fmt::format("compute_at {} {}", buffer->name, name));
    steps.push_back("compute_inline " + buffer->name);
  }
  if (FindInitialisation(plain) != nullptr) steps.push_back("decompose_reduction " + name);
  if (accumulates) steps.push_back("rfactor " + name);
}

}  // namespace

std::vector<StepOffer> OfferSteps(const Schedule& schedule, const Var& loop) {
  std::vector<std::string> steps;
  AddLoopSteps(schedule.draft(), schedule.draft().Find(loop), steps);
  AddBufferSteps(schedule.draft(), schedule.draft().Find(loop), steps);
  std::vector<StepOffer> offers;
  for (const std::string& step : steps) {
    try {
      Schedule(schedule).Apply(offers.emplace_back(step).step);
    } catch (const Error& refusal) {
      if (refusal.kind() != ErrorKind::kInput) throw;
      offers.back().refusal = refusal.message();
    }
  }
  return offers;
}

}  // namespace loopscope::schedule
