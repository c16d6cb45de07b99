#include <set>

#include "arith/accesses.h"
#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "passes/gpu/lower_for_gpu.h"

namespace loopscope::inline passes::gpu {
namespace {

class DefaultBinder {
 public:
  explicit DefaultBinder(const Stmt& nest) : nest_(nest), accesses_(arith::ListAccesses(nest)) {
    Walk(nest, [this](const ObjectRef& node) {
      if (node.As<StmtNode>() == nullptr) return;
      for (const Var& var : BoundVars(Downcast<Stmt>(node))) inner_[var.get()] = node.As<ForNode>();
    });
  }

  Stmt Bind() const {
    constexpr int64_t kThreads = 128;
    std::vector<const ForNode*> bound;
    std::vector<const ForNode*> plain;
    Stmt body = nest_;
    for (const ForNode* loop = nullptr;
         (loop = body.As<ForNode>()) != nullptr && !EndsEarly(loop->body); body = loop->body)
      (IsIndependent(*loop, plain.empty()) ? bound : plain).push_back(loop);
    for (size_t i = plain.size(); i-- > 0;) body = LoopAround(*plain[i], body);
    PrimExpr count = IntImm(1, DataType::Int(64));
    for (const ForNode* loop : bound) count = count * Trips(*loop);
    const int64_t threads = std::clamp<int64_t>(ConstantInt(count).value_or(kThreads), 1, kThreads);
    const DataType type =
        DataType::Int(ConstantInt(count).value_or(INT64_MAX) < INT32_MAX - kThreads ? 32 : 64);
    Launch launch(Sequence({}));
    launch.threads = {
        MakeThread("blockIdx.x",
                   Binary(BinaryOp::kFloorDiv, count + IntImm(threads - 1), IntImm(threads)),
                   nest_->origin),
        MakeThread("threadIdx.x", IntImm(threads), nest_->origin)};
    const PrimExpr task =
        Cast(type, launch.threads[0]->var) * IntImm(threads) + launch.threads[1]->var;
    // The last loop changes from thread to thread, so that neighbours touch neighbouring memory.
    PrimExpr rest = task;
    for (size_t i = bound.size(); i-- > 0;) {
      const ForNode& loop = *bound[i];
      const PrimExpr trips = Cast(type, Trips(loop));
      PrimExpr index = i > 0 ? Binary(BinaryOp::kMod, rest, trips) : rest;
      if (loop.step != 1) index = index * IntImm(loop.step);
      auto let = MakeScope<LetStmtNode>(loop.origin, body);
      let->var = loop.loop_var;
      let->value =
          Cast(loop.loop_var->dtype, IsConstant(loop.begin, 0) ? index : loop.begin + index);
      body = let;
      if (i > 0) rest = Binary(BinaryOp::kDiv, rest, trips);
    }
    const bool is_exact = ConstantInt(count).value_or(1) % threads == 0 && ConstantInt(count);
    launch.body =
        is_exact ? body
                 : IfThenElse(nest_->origin, Binary(BinaryOp::kLt, task, Cast(type, count)), body);
    return launch.Build();
  }

 private:
  static PrimExpr Trips(const ForNode& loop) {
    return Binary(BinaryOp::kMax, Cast(DataType::Int(64), loop.TripCount()), IntImm(0));
  }

  bool IsInvariant(const PrimExpr& expr) const {
    bool is_invariant = !Contains<BufferLoadNode>(expr);
    WalkNodes<VarNode>(
        expr, [&](const VarNode& var) { is_invariant = is_invariant && !inner_.contains(&var); });
    return is_invariant;
  }

  // Whether two values of `var` give two values of `index`, whatever the other loops are at: it is
  // one digit of a number in mixed radix.
  bool Separates(const arith::AffineForm& index, const Var& var) const {
    std::vector<std::pair<int64_t, const ForNode*>> digits;
    for (const auto& [part, times] : index.terms) {
      if (IsInvariant(part)) continue;
      const auto loop = inner_.find(part.As<VarNode>());
      if (loop == inner_.end() || loop->second == nullptr || !IsInvariant(loop->second->begin))
        return false;
      digits.emplace_back(std::abs(times), loop->second);
    }
    std::ranges::stable_sort(digits, {}, [](const auto& digit) { return digit.first; });
    bool is_found = false;
    double reach = 0;
    for (const auto& [times, loop] : digits) {
      is_found = is_found || loop->loop_var == var;
      if (is_found && static_cast<double>(times) <= reach) return false;
      const std::optional<int64_t> trips = ConstantInt(loop->TripCount());
      reach += trips ? static_cast<double>(times * loop->step) * static_cast<double>(*trips - 1)
                     : HUGE_VAL;
    }
    return is_found;
  }

  // A parallel loop says so itself, but only of one iteration of the loops around it.
  bool IsIndependent(const ForNode& loop, bool is_outermost) const {
    if (!IsInvariant(loop.begin) || !IsInvariant(loop.end)) return false;
    if (loop.kind == ForKind::kParallel && is_outermost) return true;
    return std::ranges::all_of(accesses_, [&](const arith::Access& write) {
      if (!write.writes || inner_.contains(write.buffer->data.get())) return true;
      for (size_t axis = 0; axis < write.indices.size(); ++axis) {
        const arith::AffineForm index(write.indices[axis]);
        const auto agrees = [&](const arith::Access& other) {
          return other.buffer->data != write.buffer->data ||
                 (other.buffer == write.buffer && index == arith::AffineForm(other.indices[axis]));
        };
        if (Separates(index, loop.loop_var) && std::ranges::all_of(accesses_, agrees)) return true;
      }
      return false;
    });
  }

  Stmt nest_;
  std::vector<arith::Access> accesses_;
  std::unordered_map<const VarNode*, const ForNode*>
      inner_;  // What the nest binds, and its loop if any.
};

}  // namespace

PrimFunc BindDefaultThreads(const PrimFunc& kernel) {
  return MapLaunches(kernel, [](const Stmt& stmt) {
    return stmt.As<LaunchThreadNode>() != nullptr ? stmt : DefaultBinder(stmt).Bind();
  });
}

}  // namespace loopscope::inline passes::gpu
