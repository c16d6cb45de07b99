#include <bit>

#include "ir/make_expr.h"
#include "ir/structural_equal.h"
#include "ir/substitute.h"
#include "passes/gpu/lower_for_gpu.h"

namespace loopscope::inline passes::gpu {
namespace {

Stmt StoreAt(const Origin& origin, const Buffer& buffer, const Array<PrimExpr>& indices,
             const PrimExpr& value) {
  auto store = make_object<BufferStoreNode>();
  store->origin = origin;
  store->buffer = buffer;
  store->indices = indices;
  store->value = value;
  return store;
}

void SplitConjunction(const PrimExpr& condition, std::vector<PrimExpr>& parts) {
  const auto* both = condition.As<BinaryNode>();
  if (both == nullptr || both->op != BinaryOp::kAnd) return parts.push_back(condition);
  SplitConjunction(both->a, parts);
  SplitConjunction(both->b, parts);
}

bool IsReducedOver(const BlockNode& block, const Var& var) {
  return std::ranges::any_of(block.axes, [&](const BlockAxis& axis) {
    return axis->kind == AxisKind::kReduce && Uses(axis->value, var);
  });
}

// A block `B[i] = B[i] op x`, with its axes written out.
class ThreadReduction {
 public:
  ThreadReduction(const BlockNode& block, const Launch& launch)
      : block_(block), origin_(block.origin) {
    for (const BlockAxis& axis : block.axes)
      axes_.Set(axis->var, Cast(axis->var->dtype, axis->value));
    ReadUpdate();
    for (const Ref<LaunchThreadNode>& thread : launch.threads) {
      const bool is_reduced = IsReducedOver(block, thread->var);
      if (thread->thread.starts_with("blockIdx")) {
        if (is_reduced && !IsConstant(thread->extent, 1))
          throw InputError(origin_.position, "a reduction across {} is not supported",
                           thread->thread);
        continue;
      }
      auto& [index, count] = is_reduced ? lane_ : group_;
      const int64_t extent = ConstantInt(thread->extent).value_or(1);
      index = count == 1 ? PrimExpr(thread->var) : thread->var * IntImm(count) + index;
      count *= extent;
      if (is_reduced) reduced_.push_back(thread->var);
    }
  }

  // `loops` are the plain ones of the reduction, outermost first.
  Stmt Lower(const std::vector<const ForNode*>& loops) {
    const auto partial = MakeBuffer("partial", {IntImm(1)}, target_->dtype);
    const auto tree =
        MakeBuffer("tree", {IntImm(group_.second), IntImm(lane_.second)}, target_->dtype);
    partial->scope = "local";
    tree->scope = "shared";
    const Array<PrimExpr> only{IntImm(0)};
    Stmt sum = StoreAt(origin_, partial, only, Binary(op_, BufferLoad(partial, only), term_));
    if (block_.predicate) sum = IfThenElse(origin_, axes_.RewriteExpr(block_.predicate), sum);
    for (size_t i = loops.size(); i-- > 0;) {
      sum = LoopAround(*loops[i], sum);
      reduced_.push_back(loops[i]->loop_var);
    }
    const auto& [lane, lanes] = lane_;
    const auto at = [&](const PrimExpr& index) { return BufferLoad(tree, {group_.first, index}); };
    Array<Stmt> steps{StoreAt(origin_, partial, only, Neutral()), sum,
                      StoreAt(origin_, tree, {group_.first, lane}, BufferLoad(partial, only))};
    for (auto half = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(lanes)) / 2);
         half > 0; half /= 2) {
      steps.push_back(IfThenElse(origin_,
                                 Binary(BinaryOp::kLt, lane, IntImm(std::min(half, lanes - half))),
                                 StoreAt(origin_, tree, {group_.first, lane},
                                         Binary(op_, at(lane), at(lane + IntImm(half))))));
    }
    steps.push_back(WriteBack(at(IntImm(0))));
    Stmt result = Sequence(steps);
    for (const Buffer& buffer : {Buffer(partial), Buffer(tree)}) {
      auto declaration = MakeScope<DeclBufferNode>(origin_, result);
      declaration->buffer = buffer;
      declaration->allocates = true;
      result = declaration;
    }
    return result;
  }

 private:
  void ReadUpdate() {
    const auto* store = block_.body.As<BufferStoreNode>();
    const auto* update = store != nullptr ? store->value.As<BinaryNode>() : nullptr;
    const auto* init = block_.init.As<BufferStoreNode>();
    const auto is_target = [&](const PrimExpr& expr) {
      const auto* load = expr.As<BufferLoadNode>();
      return load != nullptr && load->buffer == store->buffer &&
             std::ranges::equal(load->indices, store->indices, SameInteger);
    };
    using enum BinaryOp;
    if (update == nullptr ||
        (update->op != kAdd && update->op != kMul && update->op != kMin && update->op != kMax) ||
        is_target(update->a) == is_target(update->b) ||
        (block_.init && (init == nullptr || init->buffer != store->buffer)))
      throw InputError(
          origin_.position,
          "only a sum, a product, a minimum or a maximum can be reduced across threads");
    op_ = update->op;
    target_ = Downcast<Ref<BufferLoadNode>>(
        axes_.RewriteExpr(is_target(update->a) ? update->a : update->b));
    term_ = axes_.RewriteExpr(is_target(update->a) ? update->b : update->a);
    start_ = init != nullptr ? axes_.RewriteExpr(init->value) : PrimExpr(target_);
  }

  PrimExpr Neutral() const {
    const DataType dtype = target_->dtype;
    if (op_ == BinaryOp::kAdd || op_ == BinaryOp::kMul)
      return Cast(dtype, IntImm(op_ == BinaryOp::kMul ? 1 : 0));
    return dtype.is_float() ? FloatImm(op_ == BinaryOp::kMin ? HUGE_VAL : -HUGE_VAL, dtype)
                            : IntLimit(dtype, op_ == BinaryOp::kMin);
  }

  // By one thread, or into a register by all; and only where the block's other axes are in range.
  Stmt WriteBack(const PrimExpr& total) {
    std::vector<PrimExpr> conditions;
    if (block_.predicate) SplitConjunction(axes_.RewriteExpr(block_.predicate), conditions);
    std::erase_if(conditions, [this](const PrimExpr& one) {
      return std::ranges::any_of(reduced_, [&](const Var& var) { return Uses(one, var); });
    });
    if (target_->buffer->scope != "local")
      conditions.push_back(Binary(BinaryOp::kEq, lane_.first, IntImm(0)));
    Stmt write = StoreAt(origin_, target_->buffer, target_->indices, Binary(op_, start_, total));
    for (const PrimExpr& condition : conditions) write = IfThenElse(origin_, condition, write);
    return write;
  }

  const BlockNode& block_;
  Origin origin_;
  Substituter axes_;
  BinaryOp op_ = BinaryOp::kAdd;
  Ref<BufferLoadNode> target_;
  PrimExpr term_;
  PrimExpr start_;
  std::vector<Var> reduced_;
  // A thread's place among those that it is summed with, and among the others; and how many there
  // are.
  std::pair<PrimExpr, int64_t> lane_{IntImm(0), 1};
  std::pair<PrimExpr, int64_t> group_{IntImm(0), 1};
};

class ReductionFinder : public Rewriter {
 public:
  explicit ReductionFinder(const Launch& launch) : launch_(launch) {}

  Stmt RewriteStmt(const Stmt& stmt) override {
    std::vector<const ForNode*> nest;
    Stmt inner = stmt;
    for (; inner.As<ForNode>() != nullptr; inner = nest.back()->body)
      nest.push_back(inner.As<ForNode>());
    const auto* block = inner.As<BlockNode>();
    const auto is_reduced = [&](const auto& thread) { return IsReducedOver(*block, thread->var); };
    if (block == nullptr || std::ranges::none_of(launch_.threads, is_reduced)) {
      if (!nest.empty()) around_.push_back(nest[0]->loop_var);
      Stmt rewritten = Rewriter::RewriteStmt(stmt);
      if (!nest.empty()) around_.pop_back();
      return rewritten;
    }
    if (block->init &&
        std::ranges::any_of(around_, [&](const Var& var) { return IsReducedOver(*block, var); }))
      throw InputError(block->origin.position,
                       "the loops of a reduction across threads must hold nothing else");
    const auto reducing = std::ranges::stable_partition(
        nest, [&](const ForNode* loop) { return !IsReducedOver(*block, loop->loop_var); });
    Stmt result = ThreadReduction(*block, launch_).Lower({reducing.begin(), reducing.end()});
    for (size_t i = nest.size() - reducing.size(); i-- > 0;) result = LoopAround(*nest[i], result);
    return result;
  }

 private:
  const Launch& launch_;
  std::vector<Var> around_;
};

}  // namespace

PrimFunc ReduceAcrossThreads(const PrimFunc& kernel) {
  WalkNodes<CallNode>(kernel->body, [&](const CallNode& call) {
    if (call.op == Intrinsic::kThreadAllreduce)
      throw InputError(
          kernel->origin.position,
          "T.tvm_thread_allreduce is not supported; use the kernel as it was before lowering");
  });
  return MapLaunches(
      kernel, [](const Stmt& stmt) { return ReductionFinder(Launch(stmt)).RewriteStmt(stmt); });
}

}  // namespace loopscope::inline passes::gpu
