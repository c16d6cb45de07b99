#include "passes/blockers.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "ir/make_expr.h"
#include "ir/processor_intrinsics.h"
#include "ir/visit.h"
#include "passes/thread_hazards.h"

namespace loopscope::inline passes {
namespace {

class BlockerList {
 public:
  void Add(const Origin& origin, std::string message, bool is_of_cpu = false) {
    if (seen_.emplace(origin.position.line, message).second) {
      blockers_.push_back({origin.position, origin.frame(), std::move(message), is_of_cpu});
    }
  }

  // For a limit that would otherwise be repeated on every line that it touches.
  void AddOnce(const Origin& origin, std::string message, bool is_of_cpu = false) {
    if (seen_.emplace(-1, message).second) Add(origin, std::move(message), is_of_cpu);
  }

  bool empty() const { return blockers_.empty(); }

  std::vector<Blocker> Take() {
    std::ranges::sort(blockers_);
    return std::move(blockers_);
  }

 private:
  std::set<std::pair<int, std::string>> seen_;
  std::vector<Blocker> blockers_;
};

// Reports each symbolic size that no argument gives a value, because it is not one of `given`.
void CheckSizes(const BaseFunc& function, const std::vector<PrimExpr>& given, BlockerList& list) {
  for (const Var& size : FreeVars(function)) {
    if (size->dtype.is_void() ||
        (size->dtype.is_integer() && std::ranges::count(given, PrimExpr(size)) > 0))
      continue;
    list.Add(
        function->origin,
        fmt::format("nothing gives {} a value: it is not an extent of any parameter", size->name));
  }
}

bool HasVectorControl(const Stmt& stmt) {
  if (stmt.As<BufferStoreNode>() != nullptr || stmt.As<LetStmtNode>() != nullptr ||
      stmt.As<EvaluateNode>() != nullptr)
    return false;
  bool found = false;
  ForEachChild(stmt, [&](const ObjectRef& child) {
    const auto* expr = child.As<PrimExprNode>();
    found = found || (expr != nullptr && expr->dtype.lanes() > 1);
  });
  return found;
}

class KernelChecker {
 public:
  KernelChecker(const PrimFunc& kernel, BlockerList& list) : list_(list) {
    for (const Param& param : kernel->params) {
      if (param->buffer) {
        CheckType(param->buffer->dtype, kernel->origin);
        for (const PrimExpr& expr : LayoutExprs(param->buffer)) given_.push_back(expr);
      } else if (param->var->dtype.is_handle()) {
        list.Add(
            kernel->origin,
            fmt::format("the parameter {} has no shape: it needs a T.match_buffer", param->name()));
      } else if (param->var->dtype.lanes() > 1) {
        list.Add(kernel->origin,
                 fmt::format("the parameter {} is a vector: pass it in a buffer", param->name()));
      } else {
        Check(param->var, kernel->origin);
      }
    }
    for (const PrimExpr& expr : given_) Check(expr, kernel->origin);
    Check(kernel->body, kernel->origin);
    CheckSizes(kernel, given_, list);
    for (const ThreadHazard& hazard : FindThreadHazards(kernel))
      list.AddOnce(hazard.origin, hazard.message, true);
    // An unknown type normally comes from something that has been reported.
    if (list.empty() && untyped_.position.line > 0)
      list.Add(untyped_, "a value here has no known type");
  }

 private:
  void CheckType(DataType dtype, const Origin& origin) {
    if (dtype.is_void()) {
      untyped_ = {{std::max(origin.position.line, 1), origin.position.column}, origin.frames};
    } else if (dtype.is_handle()) {
      list_.AddOnce(origin, "pointers and strings cannot be computed with");
    } else if (!dtype.element().is_runnable()) {
      list_.AddOnce(origin, fmt::format("the type {} cannot be run", ToString(dtype)));
    }
  }

  void Check(const ObjectRef& node, const Origin& around) {
    const auto* stmt = node.As<StmtNode>();
    const Origin& origin = stmt != nullptr && !stmt->origin.frames.empty() ? stmt->origin : around;
    if (const auto* unknown = node.As<UnknownExprNode>())
      return list_.Add(unknown->origin, unknown->reason);
    if (const auto* call = node.As<CallNode>(); call != nullptr && IsCollective(call->op)) {
      return list_.Add(
          origin,
          fmt::format("T.{} needs threads that run together, as on a GPU", ToString(call->op)),
          true);
    }
    if (const auto* evaluate = node.As<EvaluateNode>()) {
      if (const auto* call = evaluate->value.As<CallNode>(); call != nullptr && IsJump(call->op))
        return CheckJump(*call, origin);
    }
    if (const auto* call = node.As<CallNode>()) {
      if (IsJump(call->op))
        list_.Add(origin, fmt::format("T.{} is not a value", ToString(call->op)));
      if (const ProcessorIntrinsic* intrinsic = IntrinsicOf(*call)) {
        if (!ProcessorHas(*intrinsic))
          list_.Add(origin, fmt::format("{} needs a processor with {}, which this one lacks",
                                        intrinsic->name, intrinsic->feature));
        for (size_t i = 1; i < call->args.size(); ++i) Check(call->args[i], origin);
        return;
      }
    }
    if (const auto* expr = node.As<PrimExprNode>()) CheckType(expr->dtype, origin);

    const size_t outer_loops = plain_loops_.size();
    if (stmt != nullptr) CheckStatement(Stmt(stmt), origin);
    ForEachChild(node, [&](const ObjectRef& child) { Check(child, origin); });
    plain_loops_.resize(outer_loops);
  }

  void CheckStatement(const Stmt& stmt, const Origin& origin) {
    if (const auto* unknown = stmt.As<UnknownStmtNode>()) list_.Add(origin, unknown->reason);
    if (const auto* constant = stmt.As<AllocateConstNode>())
      constants_.insert(constant->buffer_var.get());
    if (const auto* store = stmt.As<BufferStoreNode>();
        store != nullptr && constants_.contains(store->buffer->data.get())) {
      list_.Add(origin,
                fmt::format("{} is constant data, and cannot be written", store->buffer->name));
    }
    for (const Var& var : BoundVars(stmt)) {
      if (std::ranges::count(given_, PrimExpr(var)) > 0) {
        list_.Add(origin,
                  fmt::format("{} is computed here, so it cannot be an extent of a parameter",
                              var->name));
      }
    }
    if (const auto* allocation = stmt.As<AllocateNode>()) CheckType(allocation->dtype, origin);
    for (const Buffer& buffer : DeclaredBuffers(stmt)) CheckType(buffer->dtype, origin);
    if (HasVectorControl(stmt))
      list_.Add(origin, "a condition, a bound or an axis cannot be a vector");
    if (const auto* loop = stmt.As<ForNode>())
      plain_loops_.push_back(loop->kind != ForKind::kParallel &&
                             loop->kind != ForKind::kThreadBinding);
    if (stmt.As<WhileNode>() != nullptr) plain_loops_.push_back(true);
    if (stmt.As<LaunchThreadNode>() != nullptr) plain_loops_.push_back(false);
  }

  void CheckJump(const CallNode& jump, const Origin& origin) {
    const bool returns = jump.op == Intrinsic::kReturn;
    if (returns && !IsConstant(jump.args[0], 0))
      return list_.Add(origin, "a kernel cannot return a value: store it in a buffer");
    if (returns ? std::ranges::count(plain_loops_, false) > 0
                : plain_loops_.empty() || !plain_loops_.back())
      list_.Add(origin, "break, continue and return can leave only loops that run in order");
  }

  BlockerList& list_;
  std::vector<PrimExpr> given_;
  std::unordered_set<const VarNode*> constants_;
  std::vector<bool> plain_loops_;  // For each loop around, whether it runs in order.
  Origin untyped_;
};

void CheckCall(const GraphCallNode& call, const IRModule& module, BlockerList& list) {
  const BaseFunc callee = module->Find(call.callee);
  const auto* kernel = call.out_type ? callee.As<PrimFuncNode>() : nullptr;
  const auto* graph = call.out_type ? nullptr : callee.As<GraphFuncNode>();
  if (kernel == nullptr && graph == nullptr) {
    return list.Add(call.origin,
                    fmt::format("the module has no {} called {}",
                                call.out_type ? "T.prim_func" : "R.function", call.callee));
  }
  const size_t expected = kernel != nullptr ? kernel->params.size() : graph->params.size();
  const size_t given = call.args.size() + call.Outputs().size() + call.tir_vars.size();
  if (given != expected) {
    list.Add(call.origin, fmt::format("{} has {} parameters, but this call passes {}", call.callee,
                                      expected, given));
  }
}

void CheckGraph(const GraphFunc& graph, const IRModule& module, BlockerList& list) {
  const auto check = [&](const GraphExpr& operand) {
    if (const auto* unknown = operand.As<UnknownGraphExprNode>())
      list.Add(unknown->origin, unknown->reason);
    if (const auto* call = operand.As<GraphCallNode>()) CheckCall(*call, module, list);
  };
  WalkBindings(graph->body, [&](const Binding& binding) { WalkOperands(binding->value, check); });
  std::vector<PrimExpr> given;
  for (const GraphVar& param : graph->params)
    std::ranges::copy(TypeExtents(param->type), std::back_inserter(given));
  CheckSizes(graph, given, list);
}

}  // namespace

std::vector<Blocker> FindBlockers(const IRModule& module, const BaseFunc& function) {
  BlockerList list;
  if (function.As<PrimFuncNode>() != nullptr) {
    const KernelChecker checker(Downcast<PrimFunc>(function), list);
  } else {
    CheckGraph(Downcast<GraphFunc>(function), module, list);
  }
  return list.Take();
}

std::vector<BaseFunc> ReachableFunctions(const IRModule& module, const BaseFunc& entry) {
  std::vector<BaseFunc> reached{entry};
  for (size_t i = 0; i < reached.size(); ++i) {
    const auto* graph = reached[i].As<GraphFuncNode>();
    if (graph == nullptr) continue;
    WalkBindings(graph->body, [&](const Binding& binding) {
      const auto* call = binding->value.As<GraphCallNode>();
      const BaseFunc callee = call != nullptr ? module->Find(call->callee) : nullptr;
      if (callee && std::ranges::count(reached, callee) == 0) reached.push_back(callee);
    });
  }
  return reached;
}

}  // namespace loopscope::inline passes
