#include "passes/estimate_cost.h"

#include <cmath>
#include <set>

#include "arith/count_runs.h"
#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/kernel_traits.h"

namespace loopscope::inline passes {
namespace {

using arith::Count;

// A count that is known to within a few percent, or else NaN.
double Known(Count count) {
  constexpr double kTolerance = 0.05;
  const bool is_tight = std::isfinite(count.most) && count.least >= (1 - kTolerance) * count.most;
  return is_tight ? (count.least + count.most) / 2 : NAN;
}

bool IsOperation(const PrimExpr& expr) {
  const auto* call = expr.As<CallNode>();
  return call != nullptr ? IsMathFunction(call->op)
                         : expr.As<BinaryNode>() != nullptr && expr->dtype.is_float();
}

// Whether two expressions of one statement have the same value.
bool IsSameValue(const PrimExpr& a, const PrimExpr& b) {
  if (a == b) return true;
  if (a->type_index() != b->type_index() || a->dtype != b->dtype) return false;
  return DispatchExpr(a, [&]<class Node>(const Node& left) {
    const Node& right = *b.As<Node>();
    if constexpr (std::is_same_v<Node, IntImmNode> || std::is_same_v<Node, FloatImmNode>) {
      return left.value == right.value;
    } else if constexpr (std::is_same_v<Node, CastNode>) {
      return IsSameValue(left.value, right.value);
    } else if constexpr (std::is_same_v<Node, BinaryNode>) {
      return left.op == right.op && IsSameValue(left.a, right.a) && IsSameValue(left.b, right.b);
    } else if constexpr (std::is_same_v<Node, CallNode>) {
      return left.op == right.op && std::ranges::equal(left.args, right.args, IsSameValue);
    } else if constexpr (std::is_same_v<Node, BufferLoadNode>) {
      return left.buffer == right.buffer &&
             std::ranges::equal(left.indices, right.indices, IsSameValue);
    } else {
      return false;
    }
  });
}

// Counts each operation where a compiler would put it: once in its statement, and outside the loops
// that its operands do not depend on. Counting it where it is written would give rates that no
// processor can reach. Where parameters may overlap, a load from one can leave a loop that writes
// another only if LLVM chooses to test for that at run time, so the count lies between the two.
class CostEstimator {
 public:
  CostEstimator(const PrimFunc& kernel, const SizeBindings& sizes) : sizes_(sizes) {
    for (const Param& param : kernel->params) {
      if (param->buffer && ParametersMayOverlap(kernel))
        may_overlap_.insert(param->buffer->data.get());
    }
    open_.push_back({.frame = kernel->origin.frame(), .entries = 1, .iterations = 1});
    Visit(kernel->body);
    Close();
  }

  std::map<FrameId, Cost> costs;

 private:
  // The kernel, or a loop around the node at hand.
  struct Level {
    FrameId frame = kNoFrame;
    double entries = 0;
    double iterations = 0;
    double trips = 0;
    arith::Context body;
    std::set<const VarNode*> written;
    bool writes_overlapping = false;
    Count flops;
    double bytes = 0;
    int element_bits = 0;
  };

  // The innermost level that a value changes with, and the innermost that it might change with.
  struct Variation {
    size_t level = 0;
    size_t if_overlapping = 0;
  };

  Variation Visit(const ObjectRef& node) {
    if (node.As<StmtNode>() != nullptr) {
      VisitStatement(Downcast<Stmt>(node));
      return {};
    }
    const auto expr = Downcast<PrimExpr>(node);
    if (const auto* var = expr.As<VarNode>()) return levels_[var];
    Variation varies;
    const auto visit = [&](const ObjectRef& child) {
      const Variation part = Visit(child);
      varies = {std::max(varies.level, part.level),
                std::max(varies.if_overlapping, part.if_overlapping)};
    };
    const auto* call = expr.As<CallNode>();
    // `T.Select` computes both of its sides.
    if (call != nullptr && call->op == Intrinsic::kSelect) {
      ForEachChild(node, visit);
    } else {
      context_.ForEachChild(node, visit);
    }
    if (const auto* load = expr.As<BufferLoadNode>()) {
      open_.back().bytes += statement_runs_.most * load->dtype.bytes();
      for (const PrimExpr& part : LayoutExprs(load->buffer)) visit(part);
      const VarNode* data = load->buffer->data.get();
      for (size_t inner = varies.level; inner < open_.size(); ++inner) {
        const bool is_written = open_[inner].written.contains(data);
        if (is_written) varies.level = inner;
        if (is_written || (open_[inner].writes_overlapping && may_overlap_.contains(data)))
          varies.if_overlapping = std::max(varies.if_overlapping, inner);
      }
    }
    if (IsOperation(expr)) AddOperation(expr, varies);
    return varies;
  }

  // How often the expression at hand is computed, if it is hoisted as far as `level`.
  Count RunsAt(size_t level) {
    const Count runs = Runs(context_);
    if (level + 1 >= open_.size()) return runs;
    const Count hoisted = Runs(open_[level].body);
    return {std::min(runs.least, hoisted.least), std::min(runs.most, hoisted.most)};
  }

  void AddOperation(const PrimExpr& expr, Variation varies) {
    if (std::ranges::any_of(operations_, [&](const auto& one) { return IsSameValue(one, expr); }))
      return;
    operations_.push_back(expr);
    open_[varies.level].flops.least += RunsAt(varies.level).least * expr->dtype.lanes();
    open_[varies.if_overlapping].flops.most +=
        RunsAt(varies.if_overlapping).most * expr->dtype.lanes();
  }

  // The same few contexts come up again and again.
  Count Runs(const arith::Context& context) {
    std::vector<std::pair<const Object*, bool>> key;
    for (const Stmt& stmt : context.path) {
      if (IsLoop(stmt)) key.emplace_back(stmt.get(), true);
    }
    for (const auto& [condition, holds] : context.guards) key.emplace_back(condition.get(), holds);
    const auto [known, is_new] = counts_.try_emplace(key, context, Count());
    if (is_new) known->second.second = arith::CountRuns(context, sizes_);
    return known->second.second;
  }

  static bool IsLoop(const Stmt& stmt) {
    return stmt.As<ForNode>() != nullptr || stmt.As<WhileNode>() != nullptr ||
           stmt.As<LaunchThreadNode>() != nullptr;
  }

  void VisitStatement(const Stmt& stmt) {
    operations_.clear();
    statement_runs_ = Runs(context_);
    if (const auto* store = stmt.As<BufferStoreNode>()) {
      const DataType type = store->value->dtype;
      Level& level = open_.back();
      level.bytes += statement_runs_.most * type.bytes();
      level.element_bits = std::max({level.element_bits, type.bits(), type.is_float() ? 32 : 8});
    }
    const auto* let = stmt.As<LetStmtNode>();
    const auto* block = stmt.As<BlockNode>();
    const double entries = Known(statement_runs_);
    context_.ForEachChild(stmt, [&](const ObjectRef& child) {
      const bool repeats = IsLoop(stmt) && child.As<StmtNode>() != nullptr;
      if (repeats) Open(stmt, entries);
      const Variation level = Visit(child);
      if (repeats) Close();
      if (let != nullptr && child == let->value) levels_[let->var.get()] = level;
      for (size_t i = 0; block != nullptr && i < block->axes.size(); ++i) {
        if (child == block->axes[i]->value) levels_[block->axes[i]->var.get()] = level;
      }
    });
  }

  void Open(const Stmt& loop, double entries) {
    Level level{.frame = loop->origin.frame(), .entries = entries, .body = context_};
    level.iterations = Known(Runs(context_));
    level.trips = Known(Runs({{loop}}));
    WalkNodes<BufferStoreNode>(loop, [&](const BufferStoreNode& store) {
      level.written.insert(store.buffer->data.get());
      level.writes_overlapping |= may_overlap_.contains(store.buffer->data.get());
    });
    for (const Var& var : BoundVars(loop)) levels_[var.get()] = {open_.size(), open_.size()};
    open_.push_back(std::move(level));
  }

  void Close() {
    const Level level = std::move(open_.back());
    open_.pop_back();
    const double bytes =
        std::isfinite(level.bytes) && !std::isnan(level.iterations) ? level.bytes : NAN;
    costs[level.frame] = {level.entries, level.iterations,   Known(level.flops),
                          bytes,         level.element_bits, level.trips};
    if (open_.empty()) return;
    Level& outer = open_.back();
    outer.flops = {outer.flops.least + level.flops.least, outer.flops.most + level.flops.most};
    outer.bytes += bytes;
    outer.element_bits = std::max(outer.element_bits, level.element_bits);
  }

  const SizeBindings& sizes_;
  arith::Context context_;
  std::vector<Level> open_;
  std::map<const VarNode*, Variation> levels_;
  std::set<const VarNode*> may_overlap_;
  std::vector<PrimExpr> operations_;  // Of the statement at hand.
  Count statement_runs_;
  // Each holds its context, which keeps the addresses in its key from being used again.
  std::map<std::vector<std::pair<const Object*, bool>>, std::pair<arith::Context, Count>> counts_;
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
  return CostEstimator(kernel, sizes).costs;
}

}  // namespace loopscope::inline passes
