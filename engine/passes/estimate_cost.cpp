#include "passes/estimate_cost.h"

#include <cmath>

#include "ir/visit.h"

namespace loopscope {
namespace {

class CostEstimator {
 public:
  explicit CostEstimator(const SizeBindings& sizes) {
    for (const auto& [var, value] : sizes) values_[var] = static_cast<double>(value);
  }

  // The work of `node`, if it runs `times` times.
  Cost Work(const ObjectRef& node, double times) {
    if (const auto* loop = node.As<ForNode>())
      return Loop(*loop, loop->loop_var, Middle(loop->begin), Middle(loop->end), loop->step, times);
    if (const auto* launch = node.As<LaunchThreadNode>())
      return Loop(*launch, launch->var, 0, Middle(launch->extent), 1, times);
    if (node.As<WhileNode>() != nullptr) times = NAN;
    if (const auto* let = node.As<LetStmtNode>()) values_[let->var.get()] = Middle(let->value);
    Cost cost = OwnWork(node, times);
    const auto* block = node.As<BlockNode>();
    const double reduction = block != nullptr ? EnterBlock(*block) : 1;
    const auto* branch = node.As<IfThenElseNode>();
    ForEachChild(node, [&](const ObjectRef& child) {
      double fraction = block != nullptr && child == block->init ? 1 / reduction : 1;
      if (branch != nullptr && branch->else_case && child != branch->condition) fraction = 0.5;
      cost += Work(child, times * fraction);
    });
    return cost;
  }

  std::map<FrameId, Cost> costs;

 private:
  static Cost OwnWork(const ObjectRef& node, double times) {
    const auto* binary = node.As<BinaryNode>();
    const auto* call = node.As<CallNode>();
    if (binary != nullptr && binary->dtype.is_float())
      return {.flops = times * binary->dtype.lanes()};
    if (call != nullptr && IsMathFunction(call->op)) return {.flops = times * call->dtype.lanes()};
    if (const auto* load = node.As<BufferLoadNode>()) return {.bytes = times * load->dtype.bytes()};
    const auto* store = node.As<BufferStoreNode>();
    if (store == nullptr) return {};
    const DataType type = store->value->dtype;
    return {.bytes = times * type.bytes(),
            .element_bits = std::max(type.bits(), type.is_float() ? 32 : 8)};
  }

  // Returns how many iterations share one run of its init.
  double EnterBlock(const BlockNode& block) {
    double reduction = 1;
    for (const BlockAxis& axis : block.axes) {
      values_[axis->var.get()] = Middle(axis->value);
      if (axis->kind == AxisKind::kReduce)
        reduction *= std::max(1.0, Middle(axis->domain->end) - Middle(axis->domain->begin));
    }
    return reduction;
  }

  Cost Loop(const ScopeNode& loop, const Var& var, double begin, double end, int64_t step,
            double times) {
    double trips = end < begin ? 0 : end - begin;
    if (step > 1) trips = std::ceil(trips / static_cast<double>(step));
    if (EndsEarly(loop.body)) trips = NAN;
    values_[var.get()] = begin + (trips - 1) * static_cast<double>(step) / 2;
    Cost cost = Work(loop.body, times * trips);
    costs[loop.origin.frame()] = {times,      times * trips,     cost.flops,
                                  cost.bytes, cost.element_bits, trips};
    return cost;
  }

  double Middle(const PrimExpr& expr) const {
    if (const auto* imm = expr.As<IntImmNode>()) return static_cast<double>(imm->value);
    if (const auto* cast = expr.As<CastNode>()) return Middle(cast->value);
    if (const auto found = values_.find(expr.As<VarNode>()); found != values_.end())
      return found->second;
    const auto* binary = expr.As<BinaryNode>();
    if (binary == nullptr) return NAN;
    const double a = Middle(binary->a);
    const double b = Middle(binary->b);
    if (std::isnan(a) || std::isnan(b)) return NAN;
    switch (binary->op) {
      case BinaryOp::kAdd:
        return a + b;
      case BinaryOp::kSub:
        return a - b;
      case BinaryOp::kMul:
        return a * b;
      case BinaryOp::kDiv:
      case BinaryOp::kFloorDiv:
        return std::floor(a / b);
      case BinaryOp::kMin:
        return std::min(a, b);
      case BinaryOp::kMax:
        return std::max(a, b);
      default:
        return NAN;
    }
  }

  std::map<const VarNode*, double> values_;
};

}  // namespace

Cost& Cost::operator+=(const Cost& other) {
  if (other.trips != 0) trips = other.trips;
  entries += other.entries;
  iterations += other.iterations;
  flops += other.flops;
  bytes += other.bytes;
  element_bits = std::max(element_bits, other.element_bits);
  return *this;
}

std::map<FrameId, Cost> EstimateCost(const PrimFunc& kernel, const SizeBindings& sizes) {
  CostEstimator estimator(sizes);
  Cost whole = estimator.Work(kernel->body, 1);
  whole.entries = whole.iterations = 1;
  estimator.costs[kernel->origin.frame()] = whole;
  return std::move(estimator.costs);
}

}  // namespace loopscope
