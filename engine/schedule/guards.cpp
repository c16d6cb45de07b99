#include "schedule/guards.h"

#include <bit>
#include <ranges>

#include "arith/simplify.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"

namespace loopscope::schedule {
namespace {

bool IsEmpty(const Stmt& stmt) {
  const auto* sequence = stmt.As<SeqStmtNode>();
  return sequence != nullptr && sequence->stmts.empty();
}

// Whether such a statement is one of those that `stmt` begins or goes on with.
template <class Scope>
bool Declares(const Stmt& stmt) {
  if (const auto* sequence = stmt.As<SeqStmtNode>())
    return std::ranges::any_of(sequence->stmts, Declares<Scope>);
  const auto* declaration = stmt.As<DeclBufferNode>();
  return stmt.As<Scope>() != nullptr ||
         (declaration != nullptr && Declares<Scope>(declaration->body));
}

bool HasGuardOn(const Stmt& stmt, const Var& var) {
  bool found = false;
  WalkNodes<IfThenElseNode>(stmt, [&](const IfThenElseNode& branch) {
    found = found || (AsGuard(Stmt(&branch)) != nullptr && Uses(branch.condition, var));
  });
  return found;
}

// Drops the guards that the bounds decide, and whatever is then empty.
class GuardPruner : public Rewriter {
 public:
  explicit GuardPruner(arith::Bounds bounds) : bounds_(std::move(bounds)) {}

  PrimExpr RewriteExpr(const PrimExpr& expr) override { return expr; }
  Stmt RewriteStmt(const Stmt& stmt) override {
    if (const IfThenElseNode* guard = AsGuard(stmt)) {
      const std::optional<int64_t> truth = ConstantInt(arith::Simplify(guard->condition, bounds_));
      if (truth == 0) return Sequence({});
      const Stmt body = RewriteStmt(guard->then_case);
      return truth || IsEmpty(body) ? body : IfThenElse(guard->origin, guard->condition, body);
    }
    Stmt rewritten = bounds_.InScope([&] {
      bounds_.Enter(stmt);
      return Rewriter::RewriteStmt(stmt);
    });
    if (rewritten == stmt) return stmt;
    if (const auto* sequence = rewritten.As<SeqStmtNode>()) return Sequence(sequence->stmts);
    const auto* scope = rewritten.As<ScopeNode>();
    const bool is_idle = rewritten.As<ForNode>() != nullptr ||
                         rewritten.As<DeclBufferNode>() != nullptr ||
                         rewritten.As<LetStmtNode>() != nullptr;
    return is_idle && IsEmpty(scope->body) ? scope->body : rewritten;
  }

 protected:
  arith::Bounds bounds_;
};

// Drops each guard that holds throughout a statement if it holds in the last iterations of the
// loops around it, and gathers those tests.
class LastIterationTests : public Rewriter {
 public:
  explicit LastIterationTests(Var var) : var_(std::move(var)) {}

  PrimExpr RewriteExpr(const PrimExpr& expr) override { return expr; }
  Stmt RewriteStmt(const Stmt& stmt) override {
    const IfThenElseNode* guard = AsGuard(stmt);
    if (const PrimExpr test = guard != nullptr ? AtLast(guard->condition) : nullptr) {
      if (std::ranges::none_of(tests, [&](const PrimExpr& one) { return SameInteger(one, test); }))
        tests.push_back(test);
      return RewriteStmt(guard->then_case);
    }
    path_.push_back(stmt);
    const Stmt rewritten = Rewriter::RewriteStmt(stmt);
    path_.pop_back();
    const auto* sequence = rewritten.As<SeqStmtNode>();
    return sequence != nullptr ? Sequence(sequence->stmts) : rewritten;
  }

  std::vector<PrimExpr> tests;

 private:
  PrimExpr AtLast(const PrimExpr& condition) const {
    const auto* less = condition.As<BinaryNode>();
    if (less == nullptr || less->op != BinaryOp::kLt || !Uses(condition, var_) ||
        !CanSpeculate(condition))
      return nullptr;
    PrimExpr test = condition;
    for (const Stmt& stmt : path_) {
      for (const Var& var : BoundVars(stmt)) {
        if (!Uses(condition, var)) continue;
        const auto* loop = stmt.As<ForNode>();
        if (loop == nullptr || !ConstantInt(loop->end) ||
            arith::AffineForm(less->a - less->b).Stride(var) <= 0)
          return nullptr;
        test = Substituter(var, loop->end - NumberLike(1, var)).RewriteExpr(test);
      }
    }
    return test != condition ? test : nullptr;
  }

  Var var_;
  std::vector<Stmt> path_;
};

class TailPeeler : public GuardPruner {
 public:
  TailPeeler() : GuardPruner({}) {}

  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto* loop = stmt.As<ForNode>();
    if (loop == nullptr || !HasGuardOn(loop->body, loop->loop_var))
      return GuardPruner::RewriteStmt(stmt);
    const std::optional<int64_t> begin = ConstantInt(loop->begin);
    const std::optional<int64_t> limit = ConstantInt(loop->end);
    if (!begin || !limit || loop->step != 1 || limit <= begin) return WithVersions(*loop);
    // A guard is true at first and then false, so both places can be found by bisection.
    const auto first_where = [&](int64_t high, const auto& holds) {
      const auto values = std::views::iota(*begin, high);
      return *begin + (std::ranges::partition_point(values, std::not_fn(holds)) - values.begin());
    };
    const int64_t end =
        first_where(*limit, [&](int64_t at) { return IsEmpty(BodyFor(*loop, at, *limit)); });
    const int64_t tail = first_where(end, [&](int64_t at) {
      return HasGuardOn(BodyFor(*loop, *begin, at + 1), loop->loop_var);
    });
    if (tail == begin && end == limit && end > *begin + 1) return WithVersions(*loop);
    if (loop->kind == ForKind::kVectorized && tail == end && end < limit)
      return InPieces(*loop, *begin, end);
    // The threads must share the tail too, or one would be left to do it alone.
    if (loop->kind == ForKind::kParallel && tail > begin && tail < end) {
      const PrimExpr is_main =
          Binary(BinaryOp::kLt, loop->loop_var, NumberLike(tail, loop->loop_var));
      const Stmt sides =
          IfThenElse(loop->origin, is_main, Peeled(*loop, *begin, tail), Peeled(*loop, tail, end));
      return LoopAround(*Part(*loop, *begin, end), sides);
    }
    return Sequence({Over(*loop, *begin, tail, tail == end), Over(*loop, tail, end, true)});
  }

 private:
  static ObjectPtr<ForNode> Part(const ForNode& loop, int64_t begin, int64_t end) {
    auto part = make_object<ForNode>(loop);
    if (!IsConstant(loop.begin, begin)) part->begin = NumberLike(begin, loop.loop_var);
    if (!IsConstant(loop.end, end)) part->end = NumberLike(end, loop.loop_var);
    return part;
  }

  Stmt BodyFor(const ForNode& loop, int64_t begin, int64_t end) const {
    arith::Bounds bounds = bounds_;
    bounds.Assume(loop.loop_var, {begin, end - 1});
    return GuardPruner(bounds).RewriteStmt(loop.body);
  }

  // The body, for those iterations. If there is only one, it no longer uses the loop's variable.
  Stmt Peeled(const ForNode& loop, int64_t begin, int64_t end) {
    if (end == begin + 1)
      return RewriteStmt(
          Substituter(loop.loop_var, NumberLike(begin, loop.loop_var)).RewriteStmt(loop.body));
    return bounds_.InScope([&] {
      bounds_.Assume(loop.loop_var, {begin, end - 1});
      return RewriteStmt(loop.body);
    });
  }

  Stmt Over(const ForNode& loop, int64_t begin, int64_t end, bool is_last) {
    if (begin == end) return Sequence({});
    const Stmt body = Peeled(loop, begin, end);
    if (end > begin + 1) return LoopAround(*Part(loop, begin, end), body);
    // A loop of one iteration stays only to end the scope of what its body declares.
    const bool needs_scope =
        Declares<LetStmtNode>(body) || (!is_last && Declares<DeclBufferNode>(body));
    return needs_scope ? LoopAround(*Part(loop, begin, end), body) : body;
  }

  // LLVM keeps a tile in registers only if each of its long vectors has a power of two of lanes.
  Stmt InPieces(const ForNode& loop, int64_t begin, int64_t end) {
    constexpr int64_t kShortVector = 16;
    const auto most = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(end - begin)));
    if (most < kShortVector || begin + most == end) return Over(loop, begin, end, true);
    return Sequence({Over(loop, begin, begin + most, false), InPieces(loop, begin + most, end)});
  }

  // Where the whole tiles are not a fixed range, as with a symbolic extent, each iteration tests
  // once whether its tile is whole.
  Stmt WithVersions(const ForNode& loop) {
    return bounds_.InScope([&] {
      bounds_.Enter(Stmt(&loop));
      LastIterationTests finder(loop.loop_var);
      const Stmt pruned = GuardPruner(bounds_).RewriteStmt(loop.body);
      const Stmt whole = finder.RewriteStmt(pruned);
      if (finder.tests.empty()) return LoopAround(loop, RewriteStmt(pruned));
      PrimExpr is_whole;
      for (const PrimExpr& test : finder.tests)
        is_whole = is_whole ? Binary(BinaryOp::kAnd, is_whole, test) : test;
      return LoopAround(loop,
                        IfThenElse(loop.origin, is_whole, RewriteStmt(whole), RewriteStmt(pruned)));
    });
  }
};

}  // namespace

// Every statement that the builder made has a frame.
const IfThenElseNode* AsGuard(const Stmt& stmt) {
  return stmt->origin.frames.empty() ? stmt.As<IfThenElseNode>() : nullptr;
}

Stmt Guarded(const PrimExpr& condition, const Stmt& stmt) {
  if (const auto* sequence = stmt.As<SeqStmtNode>()) {
    Array<Stmt> parts;
    for (const Stmt& part : sequence->stmts) parts.push_back(Guarded(condition, part));
    return Sequence(parts);
  }
  if (const auto* loop = stmt.As<ForNode>();
      loop != nullptr && CanSpeculate(loop->begin) && CanSpeculate(loop->end))
    return LoopAround(*loop, Guarded(condition, loop->body));
  if (const auto* declaration = stmt.As<DeclBufferNode>();
      declaration != nullptr && declaration->allocates &&
      std::ranges::all_of(declaration->buffer->shape, CanSpeculate))
    return Declare(stmt->origin, declaration->buffer, Guarded(condition, declaration->body));
  return IfThenElse({stmt->origin.position}, condition, stmt);
}

Stmt GuardedInRange(const PrimExpr& index, const PrimExpr& extent, const arith::Bounds& bounds,
                    const Stmt& stmt) {
  const PrimExpr zero = NumberLike(0, index);
  const Stmt below = bounds.ProvesAtMost(index, extent, 1)
                         ? stmt
                         : Guarded(Binary(BinaryOp::kLt, index, extent), stmt);
  return bounds.ProvesAtMost(zero, index) ? below
                                          : Guarded(Binary(BinaryOp::kLe, zero, index), below);
}

PrimFunc PeelTails(const PrimFunc& kernel) { return TailPeeler().RewriteFunction(kernel); }

}  // namespace loopscope::schedule
