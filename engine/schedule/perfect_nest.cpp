#include "schedule/perfect_nest.h"

#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "schedule/blocks.h"
#include "schedule/guards.h"
#include "schedule/legality.h"
#include "schedule/scratch.h"

namespace loopscope::schedule {
namespace {

// A value that is cheap to compute again is written out. Any other is kept in a buffer.
Stmt WithoutLet(const LetStmtNode& let) {
  const bool is_cheap = let.value.As<BufferLoadNode>() != nullptr ||
                        (let.value->dtype.is_integer() && CanSpeculate(let.value));
  if ((is_cheap || let.var->dtype.is_handle()) && !IsChangedBy(let.value, let.body))
    return Substituter(let.var, let.value).RewriteStmt(let.body);
  const arith::Element cell{MakeBuffer(let.var->name, {IntImm(1)}, let.var->dtype), {IntImm(0)}};
  const Stmt body = Substituter(let.var, BufferLoad(cell.buffer, cell.indices, let.origin.position))
                        .RewriteStmt(let.body);
  return Declare(let.origin, cell.buffer, Sequence({MakeStore(let.origin, cell, let.value), body}));
}

// The same work with the branch further inside, or null if it is in the way for good.
Stmt WithBranchInside(const IfThenElseNode& branch) {
  RequireUnchanged(branch.condition, Stmt(&branch));
  if (branch.else_case) {
    return Sequence({Guarded(branch.condition, branch.then_case),
                     Guarded(Call(Intrinsic::kNot, {branch.condition}), branch.else_case)});
  }
  Stmt body = branch.then_case;
  if (const auto* let = body.As<LetStmtNode>()) return Guarded(branch.condition, WithoutLet(*let));
  if (const auto* inner = body.As<IfThenElseNode>()) body = WithBranchInside(*inner);
  Stmt moved = body ? Guarded(branch.condition, body) : nullptr;
  return moved.As<IfThenElseNode>() != nullptr && body == branch.then_case ? nullptr : moved;
}

}  // namespace

void Distribute(Draft& draft, const Var& loop, size_t first, size_t last) {
  const LoopSite site = draft.Find(loop);
  RequireCountable(*site.loop);
  const Array<Stmt>& stmts = site.loop->body.As<SeqStmtNode>()->stmts;
  const auto part_at = [&](size_t index) { return index < first ? 0 : index <= last ? 1 : 2; };
  const auto part_of = [&](const arith::Access& access) {
    const Stmt& stmt = access.path.at(site.around.path.size() + 2);
    return part_at(std::ranges::distance(stmts.begin(), std::ranges::find(stmts, stmt)));
  };
  const auto find_reversed = [&](bool commuting) {
    return arith::FindDependence(
        *site.loop, site.around, arith::Direction::kAny, [&](const auto& source, const auto& sink) {
          return part_of(source) > part_of(sink) && Commute(source, sink) == commuting;
        });
  };
  if (const std::optional<arith::Dependence> conflict = find_reversed(false)) {
    // What the iterations only reuse as scratch memory need not be shared.
    if (Privatise(draft, conflict->source.buffer, loop)) return;
    throw InputError("the loop {} would have to be divided, but {}", loop->name,
                     Describe(*conflict, loop));
  }
  if (const auto regrouped = find_reversed(true)) NoteRegrouping(draft, regrouped->source);
  draft.NoteReordering(site.loop);

  std::array<Array<Stmt>, 3> parts;
  for (size_t index = 0; index < stmts.size(); ++index)
    parts.at(part_at(index)).push_back(stmts[index]);
  const auto copy = [&](const Array<Stmt>& part, std::string_view suffix) -> Stmt {
    if (part.empty()) return Sequence({});
    auto own = make_object<ForNode>(*site.loop);
    own->loop_var = draft.Follower(loop, suffix);
    own->body = Substituter(loop, own->loop_var).RewriteStmt(Sequence(part));
    return own;
  };
  draft.Replace(site.loop,
                Sequence({copy(parts[0], "init"), LoopAround(*site.loop, Sequence(parts[1])),
                          copy(parts[2], "out")}));
}

void MakePerfect(Draft& draft, const Var& outer, const Var& inner) {
  for (;;) {
    const LoopSite site = draft.Find(outer);
    const Stmt& body = site.loop->body;
    const Stmt target = draft.Find(inner).loop;
    if (body == target) return;
    const std::vector<Stmt> path = draft.Find(inner).around.path;
    const auto* branch = body.As<IfThenElseNode>();
    if (std::any_of(path.begin() + std::ssize(site.around.path), path.end(),
                    [](const Stmt& stmt) { return stmt.As<BlockNode>() != nullptr; })) {
      OpenBlocks(draft, outer);
    } else if (const auto* sequence = body.As<SeqStmtNode>()) {
      size_t index = 0;
      while (!Holds(sequence->stmts[index], target)) ++index;
      Distribute(draft, outer, index, index);
    } else if (body.As<DeclBufferNode>() != nullptr) {
      Expand(draft, outer);
    } else if (const auto* let = body.As<LetStmtNode>()) {
      draft.Replace(body, WithoutLet(*let));
    } else if (const Stmt moved = branch != nullptr ? WithBranchInside(*branch) : nullptr) {
      draft.Replace(body, moved);
    } else {
      throw InputError("the statement on line {} stands between the loops {} and {}",
                       body->origin.position.line, outer->name, inner->name);
    }
  }
}

}  // namespace loopscope::schedule
