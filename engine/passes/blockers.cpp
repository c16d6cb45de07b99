#include "passes/blockers.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "ir/visit.h"

namespace loopscope {
namespace {

class BlockerList {
 public:
  void Add(const Origin& origin, std::string message) {
    if (seen_.emplace(origin.position.line, message).second) {
      blockers_.push_back({origin.position, origin.frame(), std::move(message)});
    }
  }

  // For a limit that would otherwise be repeated on every line that it touches.
  void AddOnce(const Origin& origin, std::string message) {
    if (seen_.emplace(-1, message).second) Add(origin, std::move(message));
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

const std::string* ThreadOf(const ObjectRef& node) {
  if (const auto* launch = node.As<LaunchThreadNode>()) return &launch->thread;
  const auto* loop = node.As<ForNode>();
  return loop != nullptr && loop->kind == ForKind::kThreadBinding ? &loop->thread : nullptr;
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
      } else {
        Check(param->var, kernel->origin);
      }
    }
    for (const PrimExpr& expr : given_) Check(expr, kernel->origin);
    Check(kernel->body, kernel->origin);
    CheckSizes(kernel, given_, list);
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
    } else if (!dtype.is_runnable()) {
      list_.AddOnce(origin, fmt::format("the type {} cannot be run", ToString(dtype)));
    }
  }

  void Check(const ObjectRef& node, const Origin& around) {
    const auto* stmt = node.As<StmtNode>();
    const Origin& origin = stmt != nullptr && !stmt->origin.frames.empty() ? stmt->origin : around;
    if (const auto* unknown = node.As<UnknownExprNode>())
      return list_.Add(unknown->origin, unknown->reason);
    if (const auto* call = node.As<CallNode>(); call != nullptr && IsCollective(call->op)) {
      return list_.Add(origin, fmt::format("T.{} needs threads that run together, as on a GPU",
                                           ToString(call->op)));
    }
    if (const auto* expr = node.As<PrimExprNode>()) CheckType(expr->dtype, origin);

    const size_t outer_threads = threads_.size();
    const size_t outer_buffers = scoped_buffers_.size();
    if (stmt != nullptr) CheckStatement(Stmt(stmt), origin);
    ForEachChild(node, [&](const ObjectRef& child) { Check(child, origin); });
    threads_.resize(outer_threads);
    scoped_buffers_.resize(outer_buffers);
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
    if (const auto* allocation = stmt.As<AllocateNode>()) {
      CheckType(allocation->dtype, origin);
      NoteScope(allocation->scope, allocation->buffer_var->name);
    }
    for (const Buffer& buffer : DeclaredBuffers(stmt)) {
      CheckType(buffer->dtype, origin);
      NoteScope(buffer->scope, buffer->name);
    }
    if (const std::string* thread = ThreadOf(stmt)) CheckThread(*thread, origin);
  }

  void NoteScope(const std::string& scope, const std::string& name) {
    if (!scope.starts_with("global"))
      scoped_buffers_.push_back(fmt::format("the {} buffer {}", scope, name));
  }

  // Threads run one after another on a CPU, which is right only if they neither cooperate nor
  // each need a copy of memory that was declared outside them.
  void CheckThread(const std::string& thread, const Origin& origin) {
    if (std::ranges::count(threads_, thread) > 0) {
      list_.AddOnce(origin,
                    fmt::format("nested loops on {} are one thread, which needs a GPU", thread));
    } else if (!scoped_buffers_.empty()) {
      list_.AddOnce(origin, fmt::format("thread-bound loops that use {} need a GPU",
                                        scoped_buffers_.front()));
    }
    threads_.push_back(thread);
  }

  BlockerList& list_;
  std::vector<PrimExpr> given_;
  std::unordered_set<const VarNode*> constants_;
  std::vector<std::string> threads_;
  std::vector<std::string> scoped_buffers_;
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

}  // namespace loopscope
