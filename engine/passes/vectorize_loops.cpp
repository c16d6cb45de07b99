// A vectorised loop becomes operations on vectors, as it does in TVM. The loop itself stays, with a
// step of one vector, so that its time and its fate can still be told:
//
//     for i in T.vectorized(8):
//         C[i] = A[o] * B[i * 2]
//
//     for i in range(0, 8, 8):
//         C[T.Ramp(i, 1, 8)] = T.Broadcast(A[o], 8) * B[T.Ramp(i * 2, 2, 8)]
//
// A loop whose lanes take different branches becomes a plain one, which is what TVM makes of it.
// One whose lanes may overlap is left to LLVM's vectoriser, which keeps the order of the
// iterations.

#include <bit>
#include <unordered_map>

#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "passes/lower.h"
#include "passes/part_of_loop.h"
#include "passes/vector_lanes.h"

namespace loopscope::inline passes {
namespace {

constexpr int64_t kMaxLanes = 128;

// LLVM vectorises only in powers of two. 48 lanes become 32 and 16, where it would leave the 16 to
// a scalar loop.
Stmt InPowersOfTwo(const ForNode& loop, int64_t trips) {
  const auto lanes = static_cast<uint64_t>(trips);
  if (trips > kMaxLanes || std::has_single_bit(lanes) || Contains<ForNode>(loop.body) ||
      EndsEarly(loop.body))
    return Stmt(&loop);
  Array<Stmt> pieces;
  for (int64_t done = 0; done < trips;) {
    const auto count = static_cast<int64_t>(std::bit_floor(lanes - done));
    pieces.push_back(PartOfLoop(loop, std::exchange(done, done + count), count));
  }
  return Sequence(pieces);
}

// Writes a statement for several iterations of a loop at once.
class Widener : public Rewriter {
 public:
  Widener(const Var& var, int lanes) : var_(var), lanes_(lanes) {
    vectors_[var.get()] = Ramp(var, 1);
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    if (const auto* store = stmt.As<BufferStoreNode>()) {
      auto copy = make_object<BufferStoreNode>(*store);
      copy->indices = {Wide(store->indices[0])};
      copy->value = Wide(store->value);
      return copy;
    }
    if (const auto* let = stmt.As<LetStmtNode>(); let != nullptr && Varies(let->value)) {
      auto copy = make_object<LetStmtNode>(*let);
      copy->value = Wide(let->value);
      vectors_[let->var.get()] = copy->var = MakeVar(let->var->name, copy->value->dtype);
      copy->body = RewriteStmt(let->body);
      return copy;
    }
    // All lanes would share an allocation, and they must agree on any condition or bound.
    has_failed = has_failed || stmt.As<AllocateNode>() != nullptr;
    ForEachChild(stmt, [this](const ObjectRef& child) {
      has_failed = has_failed || (child.As<PrimExprNode>() != nullptr && Varies(child));
    });
    return has_failed ? stmt : Rewriter::RewriteStmt(stmt);
  }

  bool has_failed = false;

 private:
  bool Varies(const ObjectRef& expr) const {
    bool varies = false;
    WalkNodes<VarNode>(expr, [&](const VarNode& var) { varies |= vectors_.contains(&var); });
    return varies;
  }

  PrimExpr Ramp(const PrimExpr& base, int64_t stride) const {
    return Call(Intrinsic::kRamp, {base, IntImm(stride, base->dtype), IntImm(lanes_)});
  }

  // What a lane does not ask for is computed for it all the same, so it must be harmless.
  PrimExpr Unconditional(const PrimExpr& expr) {
    has_failed = has_failed || !CanSpeculate(expr);
    return Wide(expr);
  }

  // The stride of an index that grows by a constant from lane to lane.
  std::optional<int64_t> Stride(const PrimExpr& expr) const {
    if (!arith::IsIndexType(expr->dtype)) return std::nullopt;
    const arith::AffineForm form(expr);
    const bool is_linear = std::ranges::all_of(
        form.terms, [this](const auto& term) { return term.atom == var_ || !Varies(term.atom); });
    return is_linear ? form.Stride(var_) : std::nullopt;
  }

  PrimExpr Wide(const PrimExpr& expr) {
    if (!Varies(expr)) return Call(Intrinsic::kBroadcast, {expr, IntImm(lanes_)});
    if (const auto* var = expr.As<VarNode>()) return vectors_.at(var);
    if (const std::optional<int64_t> stride = Stride(expr)) return Ramp(expr, *stride);
    const DataType type = expr->dtype.WithLanes(lanes_);
    if (const auto* cast = expr.As<CastNode>()) return Cast(type, Wide(cast->value));
    if (const auto* load = expr.As<BufferLoadNode>())
      return BufferLoad(load->buffer, {Wide(load->indices[0])}, load->position);
    if (const auto* binary = expr.As<BinaryNode>())
      return Binary(binary->op, Wide(binary->a),
                    IsLogical(binary->op) ? Unconditional(binary->b) : Wide(binary->b));
    auto call = make_object<CallNode>(*Downcast<Ref<CallNode>>(expr));
    call->dtype = type;
    const bool is_conditional = IsConditional(call->op);
    const bool lanes_agree = is_conditional && !Varies(call->args[0]);
    for (size_t i = lanes_agree ? 1 : 0; i < call->args.size(); ++i) {
      const bool is_masked = is_conditional && !lanes_agree && i > 0;
      call->args.Set(i, is_masked ? Unconditional(call->args[i]) : Wide(call->args[i]));
    }
    return call;
  }

  Var var_;
  int lanes_;
  std::unordered_map<const VarNode*, PrimExpr> vectors_;
};

// Null if the body cannot be written with vectors.
Stmt InVectors(const ForNode& loop, int64_t trips) {
  constexpr int64_t kLanesOfLongLoop = 64;
  const int64_t lanes = trips <= kMaxLanes ? trips : kLanesOfLongLoop;
  const int64_t rest = trips % lanes;
  Array<Stmt> pieces;
  for (const auto& [first, count] :
       {std::pair<int64_t, int64_t>(0, trips - rest), {trips - rest, rest}}) {
    if (count == 0) continue;
    const auto piece = PartOfLoop(loop, first, count);
    piece->kind = ForKind::kSerial;
    piece->step = std::min(count, lanes);
    Widener widener(loop.loop_var, static_cast<int>(piece->step));
    if (count > 1) piece->body = widener.RewriteStmt(loop.body);
    if (widener.has_failed) return nullptr;
    pieces.push_back(piece);
  }
  return Sequence(pieces);
}

bool HasVectors(const Stmt& stmt) {
  bool found = false;
  WalkNodes<PrimExprNode>(stmt, [&](const PrimExprNode& one) { found |= one.dtype.lanes() > 1; });
  return found;
}

class LoopVectoriser : public Rewriter {
 public:
  // The operator library's kernels are written for LLVM's vectoriser, which alone can call the
  // vector forms of maths functions.
  explicit LoopVectoriser(const PrimFunc& kernel) {
    if (!kernel->attrs.Get(kFromOperators)) independent_ = FindIndependentLanes(kernel, Trips);
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    const auto* loop = rewritten.As<ForNode>();
    if (loop == nullptr || loop->kind != ForKind::kVectorized || Trips(*loop) == 0)
      return rewritten;
    if (!independent_.contains(stmt.get()) || HasVectors(loop->body))
      return InPowersOfTwo(*loop, Trips(*loop));
    if (Stmt vectors = InVectors(*loop, Trips(*loop))) return vectors;
    auto plain = make_object<ForNode>(*loop);
    plain->kind = ForKind::kSerial;
    plain->annotations.Set(kLanesDiverge, BoolImm(true));
    return plain;
  }

 private:
  // 0 unless the loop has a fixed number of neighbouring iterations, and more than one.
  static int64_t Trips(const ForNode& loop) {
    const int64_t trips = ConstantDifference(loop.end, loop.begin).value_or(0);
    return loop.step == 1 && trips > 1 ? trips : 0;
  }

  std::set<const StmtNode*> independent_;
};

}  // namespace

PrimFunc VectorizeLoops(const PrimFunc& kernel) {
  return LoopVectoriser(kernel).RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
