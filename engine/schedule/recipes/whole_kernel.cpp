// The recipes that concern several stages: fusing them, and sharing them among threads.

#include "ir/visit.h"
#include "schedule/recipes/recipes.h"
#include "schedule/scratch.h"

namespace loopscope::schedule {
namespace {

// The buffers that the kernel allocates outside its loops, the last that it writes first.
std::vector<Buffer> Intermediates(const Draft& draft) {
  std::vector<Buffer> buffers;
  for (const arith::Access& access : arith::ListAccesses(draft.kernel->body)) {
    if (!access.writes || std::ranges::count(buffers, access.buffer) > 0) continue;
    const auto allocation =
        std::ranges::find(access.path, FindAllocation(draft.kernel, access.buffer));
    if (allocation != access.path.end() &&
        std::none_of(access.path.begin(), allocation,
                     [](const Stmt& stmt) { return stmt.As<ForNode>() != nullptr; }))
      buffers.insert(buffers.begin(), access.buffer);
  }
  return buffers;
}

bool IsCheap(const Schedule& schedule, const Buffer& buffer) {
  bool is_cheap = true;
  for (const arith::Access& access : arith::ListAccesses(schedule.draft().kernel->body)) {
    if (access.writes && access.buffer == buffer)
      is_cheap &= !Contains<CallNode>(access.path.back());
  }
  return is_cheap;
}

}  // namespace

void FuseStages(Schedule& schedule, size_t depth, bool inlines) {
  for (const Buffer& buffer : Intermediates(schedule.draft())) {
    if (inlines && IsCheap(schedule, buffer) && schedule.Try("compute_inline " + buffer->name))
      continue;
    std::vector<Var> loops;
    for (const arith::Access& access : arith::ListAccesses(schedule.draft().kernel->body)) {
      if (access.buffer != buffer) continue;
      loops.clear();
      for (const Stmt& stmt : access.path) {
        if (const auto* loop = stmt.As<ForNode>()) loops.push_back(loop->loop_var);
      }
    }
    if (depth + 1 < loops.size())
      StepWriter(schedule).Try("compute_at " + buffer->name, loops[depth]);
  }
}

void Parallelise(Schedule& schedule, const SizeBindings& sizes, int threads, int choice) {
  constexpr double kLeastIterations = 4096;  // For each launch, which costs about a microsecond.
  constexpr double kWorstBalance = 1.2;
  std::vector<Stage> stages = FindStages(schedule, sizes);
  std::ranges::stable_sort(stages, std::greater(), &Stage::iterations);
  for (const Stage& stage : stages) {
    double iterations = stage.iterations;
    int passed = 0;
    for (const Stage::Axis& axis : stage.axes) {
      const ForKind kind = schedule.draft().Find(axis.var).loop->kind;
      if (kind != ForKind::kSerial || iterations < kLeastIterations) break;
      const int64_t busiest = (axis.trips + threads - 1) / threads;
      const bool is_even =
          static_cast<double>(busiest * threads) <= kWorstBalance * static_cast<double>(axis.trips);
      if (is_even && !axis.reduces && passed++ >= choice &&
          StepWriter(schedule).Try("parallel", axis.var))
        break;
      iterations /= static_cast<double>(std::max<int64_t>(axis.trips, 1));
    }
  }
}

}  // namespace loopscope::schedule
