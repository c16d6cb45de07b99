#include "schedule/recipes/stage.h"

#include <cmath>

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/cache_model.h"
#include "schedule/blocks.h"
#include "schedule/legality.h"
#include "schedule/steps/steps.h"

namespace loopscope::schedule {
namespace {

// Whether each iteration of the loop begins the accumulation anew.
bool Restarts(const ForNode& loop, const arith::Access& update) {
  bool restarts = false;
  WalkNodes<DeclBufferNode>(loop.body, [&](const DeclBufferNode& declaration) {
    restarts |= declaration.buffer->data == update.buffer->data;
  });
  for (const arith::Access& other : arith::ListAccesses(loop.body)) {
    restarts |= other.writes && other.buffer == update.buffer && !AccumulatingOp(other) &&
                std::ranges::none_of(other.path, [](const Stmt& stmt) {
                  return FindInitialisation(stmt) == stmt.get();
                });
  }
  return restarts;
}

std::optional<Stage> StageOf(const LoopSite& site, const SizeBindings& sizes) {
  constexpr int64_t kUnknownTrips = 64;
  std::vector<arith::Access> accesses = site.Accesses();
  const auto main = std::ranges::max_element(accesses, {}, [](const arith::Access& access) {
    return access.writes ? (AccumulatingOp(access) ? 2 : 1) : 0;
  });
  if (main == accesses.end() || !main->writes) return std::nullopt;
  std::iter_swap(accesses.begin(), main);
  Stage stage{.iterations = 1};
  for (const auto& [loop, trips, stride] : arith::MemoryWalk(accesses[0], sizes).levels) {
    stage.axes.push_back(
        {loop->loop_var, std::isnan(trips) ? kUnknownTrips : static_cast<int64_t>(trips),
         ConstantInt(loop->TripCount()).has_value(),
         !stride.moves() && AccumulatingOp(accesses[0]) && !Restarts(*loop, accesses[0])});
    stage.iterations *= static_cast<double>(stage.axes.back().trips);
  }
  for (const arith::Access& access : accesses) {
    Stage::Operand operand{access.buffer, {}, access.writes};
    for (const auto& level : arith::MemoryWalk(access, sizes).levels)
      operand.strides.push_back(level.stride);
    WalkNodes<CallNode>(access.path.back(), [&](const CallNode& call) {
      stage.calls_maths |= IsMathFunction(call.op);
      const auto* load = IsConditional(call.op) ? call.args[1].As<BufferLoadNode>() : nullptr;
      operand.is_conditional |= load != nullptr && load->buffer == access.buffer;
    });
    const auto known = std::ranges::find_if(stage.operands, [&](const Stage::Operand& one) {
      return one.buffer == operand.buffer && one.strides == operand.strides;
    });
    if (known != stage.operands.end()) known->writes |= access.writes;
    if (known == stage.operands.end()) stage.operands.push_back(std::move(operand));
  }
  return stage;
}

}  // namespace

bool Stage::Operand::IsContiguous(size_t axis) const {
  return strides[axis].kind != arith::Stride::Kind::kIndirect &&
         std::abs(strides[axis].bytes) == buffer->dtype.bytes();
}

double Stage::LinesPerIteration(size_t axis) const {
  double lines = 0;
  for (const Operand& operand : operands) {
    const arith::Stride& stride = operand.strides[axis];
    const double bytes = stride.kind == arith::Stride::Kind::kIndirect
                             ? CacheModel::kLineBytes
                             : std::abs(static_cast<double>(stride.bytes));
    lines += std::min(1.0, bytes / CacheModel::kLineBytes);
  }
  return lines;
}

std::vector<Stage> FindStages(const Schedule& schedule, const SizeBindings& sizes) {
  auto plain = make_object<PrimFuncNode>(*schedule.draft().kernel);
  plain->body = WithoutBlocks(plain->body);
  std::vector<Stage> stages;
  for (const LoopSite& site : Draft(plain).Loops()) {
    if (Contains<ForNode>(site.loop->body)) continue;
    if (std::optional<Stage> stage = StageOf(site, sizes)) stages.push_back(*std::move(stage));
  }
  return stages;
}

std::string StepWriter::Text(std::string_view step, std::span<const Var> loops) const {
  std::string plain(step);
  std::string numbered(step);
  std::vector<std::string> names;
  for (const Var& loop : loops) {
    plain += " " + names.emplace_back(loop->name);
    numbered += " " + schedule_.draft().NameOf(loop);
  }
  try {
    return std::ranges::equal(schedule_.draft().Resolve(names), loops) ? plain : numbered;
  } catch (const Error&) {
    return numbered;
  }
}

void StepWriter::Reorder(std::vector<Var> loops) {
  std::erase(loops, Var());
  const auto depth = [&](const Var& loop) {
    return schedule_.draft().Find(loop).around.path.size();
  };
  while (!loops.empty() && loops[0] == std::ranges::min(loops, {}, depth))
    loops.erase(loops.begin());
  if (!loops.empty()) schedule_.Apply(Text("reorder", loops));
}

std::pair<Var, Var> StepWriter::Split(const Stage::Axis& axis, int64_t factor) {
  if (factor <= 1) return {axis.var, nullptr};
  if (axis.is_fixed && axis.trips <= factor) return {nullptr, axis.var};
  const std::vector<LoopSite> before = schedule_.draft().Loops();
  const auto place =
      std::ranges::find_if(before,
                           [&](const LoopSite& site) { return site.loop->loop_var == axis.var; }) -
      before.begin();
  schedule_.Apply(fmt::format("{} {}", Text("split", {&axis.var, 1}), factor));
  const std::vector<LoopSite> after = schedule_.draft().Loops();
  return {after.at(place).loop->loop_var, after.at(place + 1).loop->loop_var};
}

Var StepWriter::FollowerOf(const Var& leader, std::string_view suffix) const {
  Var found;
  for (const auto& [follower, followed] : schedule_.draft().followers) {
    if (followed == leader && follower->name.find(suffix, leader->name.size()) != std::string::npos)
      found = follower;
  }
  return found;
}

}  // namespace loopscope::schedule
