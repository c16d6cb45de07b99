#include <bit>

#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "passes/lower.h"
#include "passes/vector_lanes.h"

namespace loopscope {
namespace {

// 48 lanes become 32 and 16, where LLVM would leave the 16 to a scalar loop.
Stmt InPowersOfTwo(const ForNode& loop, const Stmt& body) {
  constexpr int64_t kMostLanes = 128;
  const int64_t trips = ConstantInt(loop.TripCount()).value_or(0);
  if (trips < 3 || trips > kMostLanes || loop.step != 1 || Contains<ForNode>(body))
    return LoopAround(loop, body);
  Array<Stmt> pieces;
  for (int64_t done = 0; done < trips;) {
    auto piece = make_object<ForNode>(loop);
    piece->body = body;
    piece->begin = loop.begin + IntImm(done);
    done += static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(trips - done)));
    piece->end = loop.begin + IntImm(done);
    pieces.push_back(piece);
  }
  return pieces.size() > 1 ? Sequence(pieces) : LoopAround(loop, body);
}

// `stmt` for every lane of `loop`, with that loop as far inside as it can go.
Stmt Sink(const ForNode& loop, const Stmt& stmt) {
  const auto is_uniform = [&](const PrimExpr& expr) {
    return !Uses(expr, loop.loop_var) && !Contains<BufferLoadNode>(expr);
  };
  if (const auto* sequence = stmt.As<SeqStmtNode>()) {
    Array<Stmt> parts;
    for (const Stmt& part : sequence->stmts) parts.push_back(Sink(loop, part));
    return Sequence(parts);
  }
  if (const auto* let = stmt.As<LetStmtNode>();
      let != nullptr && !Contains<BufferLoadNode>(let->value) && !Contains<DeclBufferNode>(stmt))
    return Sink(loop, Substituter(let->var, let->value).RewriteStmt(let->body));
  if (const auto* inner = stmt.As<ForNode>();
      inner != nullptr && is_uniform(inner->begin) && is_uniform(inner->end))
    return LoopAround(*inner, Sink(loop, inner->body));
  if (const auto* branch = stmt.As<IfThenElseNode>();
      branch != nullptr && is_uniform(branch->condition)) {
    return IfThenElse(branch->origin, branch->condition, Sink(loop, branch->then_case),
                      branch->else_case ? Sink(loop, branch->else_case) : nullptr);
  }
  return InPowersOfTwo(loop, stmt);
}

class VectorLoopShaper : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    const auto* loop = rewritten.As<ForNode>();
    if (loop == nullptr || loop->kind != ForKind::kVectorized || !ConstantInt(loop->TripCount()))
      return rewritten;
    bool jumps = false;
    WalkNodes<CallNode>(loop->body, [&](const CallNode& call) { jumps |= IsJump(call.op); });
    if (jumps) return rewritten;
    const bool can_sink =
        Contains<ForNode>(loop->body) && ClassifyLanes(*loop) == Lanes::kIndependent;
    return can_sink ? Sink(*loop, loop->body) : InPowersOfTwo(*loop, loop->body);
  }
};

}  // namespace

PrimFunc ShapeVectorLoops(const PrimFunc& kernel) {
  return VectorLoopShaper().RewriteFunction(kernel);
}

}  // namespace loopscope
