// The steps that change how a loop runs: vectorize, parallel, unroll and serial.

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "schedule/legality.h"
#include "schedule/scratch.h"
#include "schedule/steps/steps.h"

namespace loopscope::schedule {
namespace {

void RequireNotNested(const LoopSite& site, ForKind kind) {
  const auto check = [&](const ForNode& other, bool is_outside) {
    const bool holds_threads =
        is_outside ? other.kind == ForKind::kVectorized && kind == ForKind::kParallel
                   : other.kind == ForKind::kParallel && kind == ForKind::kVectorized;
    if (other.kind == kind || holds_threads)
      throw InputError("the loop {} {} it is already {}", other.loop_var->name,
                       is_outside ? "around" : "inside", ToString(other.kind));
  };
  for (const Stmt& stmt : site.around.path) {
    if (const auto* outer = stmt.As<ForNode>()) check(*outer, true);
  }
  WalkNodes<ForNode>(site.loop->body, [&](const ForNode& inner) { check(inner, false); });
}

void RequireIndependent(Draft& draft, const Var& loop, ForKind kind) {
  RequireCountable(*draft.Find(loop).loop);
  RequireNotNested(draft.Find(loop), kind);
  for (;;) {
    // The lanes of a vector cannot each allocate memory.
    while (kind == ForKind::kVectorized &&
           draft.Find(loop).loop->body.As<DeclBufferNode>() != nullptr)
      Expand(draft, loop);
    const std::optional<arith::Dependence> conflict = FindObstacle(draft.Find(loop), kind);
    if (!conflict) break;
    if (Privatise(draft, conflict->source.buffer, loop)) continue;
    throw InputError("{}{}", Describe(*conflict, loop),
                     Commute(conflict->source, conflict->sink)
                         ? ". It is a reduction, so split it and use rfactor first"
                         : "");
  }
  draft.NoteReordering(draft.Find(loop).loop);
}

void RequireUnrollable(const LoopSite& site) {
  constexpr double kMostCopies = 1024;
  const std::string& name = site.loop->loop_var->name;
  if (HasJump(site.loop->body)) RequireCountable(*site.loop);
  for (const arith::Access& access : site.Accesses()) {
    double copies = 1;
    for (const Stmt& stmt : access.path) {
      const auto* loop = stmt.As<ForNode>();
      if (loop != nullptr && (loop->kind == ForKind::kUnrolled || stmt == site.loop))
        copies *= static_cast<double>(ConstantInt(loop->TripCount()).value_or(1));
    }
    if (copies > kMostCopies)
      throw InputError("that makes over {} copies of a statement, so split {} first", kMostCopies,
                       name);
  }
}

void SetOwnKind(Draft& draft, const Var& loop, ForKind kind) {
  const Ref<ForNode> before = draft.Find(loop).loop;
  if (before->kind == ForKind::kThreadBinding) RequireCountable(*before);
  const std::optional<int64_t> trips = ConstantInt(before->TripCount());
  if ((kind == ForKind::kVectorized || kind == ForKind::kUnrolled) && !trips)
    throw InputError("{} has no fixed number of iterations, so split it first", loop->name);
  if (kind == ForKind::kUnrolled) RequireUnrollable(draft.Find(loop));
  if (kind == ForKind::kVectorized || kind == ForKind::kParallel)
    RequireIndependent(draft, loop, kind);
  const Ref<ForNode> old = draft.Find(loop).loop;
  auto marked = make_object<ForNode>(*old);
  marked->kind = kind;
  draft.Replace(old, marked);
}

}  // namespace

void SetKind(Draft& draft, const Var& loop, ForKind kind) {
  SetOwnKind(draft, loop, kind);
  for (const auto& [follower, leader] : std::vector(draft.followers)) {
    if (leader != loop || follower == loop) continue;
    try {
      Draft attempt = draft;
      SetOwnKind(attempt, follower, kind);
      draft = std::move(attempt);
    } catch (const Error&) {
      continue;  // The follower stays as it is, which is always right.
    }
  }
}

}  // namespace loopscope::schedule
