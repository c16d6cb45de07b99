#include "ir/visit.h"

#include <unordered_set>

namespace loopscope::inline ir {
namespace {

template <class Node, class... Kinds>
constexpr bool kIsOneOf = (std::is_same_v<std::remove_const_t<Node>, Kinds> || ...);

// The one list of each node's children, shared by walking (const) and rewriting (not const).
template <class Node, class Field>
void ChildFields(Node& node, const Field& field) {
  const auto fields = [&](auto&... each) { (field(each), ...); };
  if constexpr (kIsOneOf<Node, BinaryNode>) fields(node.a, node.b);
  if constexpr (kIsOneOf<Node, CallNode>) fields(node.args);
  if constexpr (kIsOneOf<Node, CheckNode>) fields(node.value, node.limit);
  if constexpr (kIsOneOf<Node, BufferLoadNode, BufferStoreNode>) fields(node.indices);
  if constexpr (kIsOneOf<Node, CastNode, BufferStoreNode, EvaluateNode, LetStmtNode>)
    fields(node.value);
  if constexpr (kIsOneOf<Node, SeqStmtNode>) fields(node.stmts);
  if constexpr (kIsOneOf<Node, IfThenElseNode>)
    fields(node.condition, node.then_case, node.else_case);
  if constexpr (kIsOneOf<Node, WhileNode, AssertStmtNode>) fields(node.condition);
  if constexpr (kIsOneOf<Node, ForNode>) fields(node.begin, node.end);
  if constexpr (kIsOneOf<Node, LaunchThreadNode>) fields(node.extent);
  if constexpr (kIsOneOf<Node, AllocateNode, AllocateConstNode>) fields(node.extents);
  if constexpr (kIsOneOf<Node, BlockNode>) fields(node.predicate, node.axes, node.init);
  if constexpr (std::is_base_of_v<ScopeNode, Node>) fields(node.body);
}

struct ChildVisitor {
  void operator()(const ObjectRef& child) const {
    if (child) visit(child);
  }
  void operator()(const BlockAxis& axis) const {
    for (const PrimExpr& part : {axis->domain->begin, axis->domain->end, axis->value}) visit(part);
  }
  template <class Item>
  void operator()(const Array<Item>& items) const {
    for (const Item& item : items) (*this)(item);
  }

  const std::function<void(const ObjectRef&)>& visit;
};

struct ChildRewriter {
  void operator()(PrimExpr& child) const {
    if (child) Replace(child, rewriter.RewriteExpr(child));
  }
  void operator()(Stmt& child) const {
    if (child) Replace(child, rewriter.RewriteStmt(child));
  }
  void operator()(Range& range) const { Rebuild(range, &RangeNode::begin, &RangeNode::end); }
  void operator()(BlockAxis& axis) const {
    Rebuild(axis, &BlockAxisNode::domain, &BlockAxisNode::value);
  }
  void operator()(BufferRegion& region) const {
    if (region) Replace(region, rewriter.RewriteRegion(region));
  }
  // A declaration.
  void operator()(Buffer& buffer) const {
    const Buffer rewritten = rewriter.RewriteBuffer(buffer);
    rewriter.ReplaceBuffer(buffer, rewritten);
    Replace(buffer, rewritten);
  }
  template <class Node, class... Fields>
  void Rebuild(Ref<Node>& node, Fields... fields) const {
    auto copy = make_object<Node>(*node);
    bool differs = false;
    (ChildRewriter{rewriter, differs}((*copy).*fields), ...);
    if (differs) Replace(node, Ref<Node>(copy));
  }
  template <class Item>
  void operator()(Array<Item>& items) const {
    for (size_t i = 0; i < items.size(); ++i) {
      Item item = items[i];
      (*this)(item);
      if (item != items[i]) items.Set(i, item);
    }
  }
  template <class Child>
  void Replace(Child& child, const Child& rewritten) const {
    changed = changed || rewritten != child;
    child = rewritten;
  }

  Rewriter& rewriter;
  bool& changed;
};

template <class Result, class Node>
Result RewriteChildren(Rewriter& rewriter, const Node& node) {
  auto copy = make_object<Node>(node);
  bool changed = false;
  const ChildRewriter rewrite{rewriter, changed};
  if constexpr (kIsOneOf<Node, BufferLoadNode, BufferStoreNode>)
    rewrite.Replace(copy->buffer, rewriter.Current(node.buffer));
  if constexpr (kIsOneOf<Node, DeclBufferNode>) rewrite(copy->buffer);
  if constexpr (kIsOneOf<Node, BlockNode>) {
    rewrite(copy->alloc_buffers);
    rewrite(copy->match_buffers);
    rewrite(copy->reads);
    rewrite(copy->writes);
  }
  ChildFields(*copy, rewrite);
  if (!changed) return Result(&node);
  if constexpr (std::is_same_v<Node, SeqStmtNode>) return Sequence(copy->stmts);
  return copy;
}

class FreeVarCollector {
 public:
  void Bind(const Var& var) { seen_.insert(var.get()); }

  void Use(const ObjectRef& root) {
    Walk(root, [this](const ObjectRef& node) {
      if (const auto* var = node.As<VarNode>(); var != nullptr && seen_.insert(var).second) {
        free_.emplace_back(var);
      }
      if (node.As<StmtNode>() == nullptr) return;
      for (const Var& var : BoundVars(Downcast<Stmt>(node))) Bind(var);
      // A view of a pointer uses that pointer; all other buffers bring their own.
      if (const auto* view = node.As<DeclBufferNode>()) Use(view->buffer->data);
    });
  }

  void Use(const std::vector<PrimExpr>& exprs) {
    for (const PrimExpr& expr : exprs) Use(expr);
  }

  void UseKernel(const PrimFuncNode& kernel) {
    for (const Param& param : kernel.params) {
      Bind(param->var);
      if (param->buffer) Bind(param->buffer->data);
    }
    for (const Param& param : kernel.params) {
      if (param->buffer) Use(LayoutExprs(param->buffer));
    }
    Use(kernel.body);
  }

  void UseGraph(const GraphFuncNode& graph) {
    const auto use_operand = [this](const GraphExpr& operand) {
      if (const auto* scalar = operand.As<PrimValueNode>()) Use(scalar->value);
      if (const auto* call = operand.As<GraphCallNode>()) {
        Use(TypeExtents(call->out_type));
        for (const PrimExpr& size : call->tir_vars) Use(size);
      }
    };
    for (const GraphVar& param : graph.params) Use(TypeExtents(param->type));
    WalkBindings(graph.body,
                 [&](const Binding& binding) { WalkOperands(binding->value, use_operand); });
    WalkOperands(graph.body->result, use_operand);
  }

  std::vector<Var> Take() { return std::move(free_); }

 private:
  std::unordered_set<const VarNode*> seen_;
  std::vector<Var> free_;
};

}  // namespace

void ForEachChild(const ObjectRef& node, const std::function<void(const ObjectRef&)>& visit) {
  const auto visit_fields = [&](const auto& typed) { ChildFields(typed, ChildVisitor{visit}); };
  if (node.As<PrimExprNode>() != nullptr) {
    DispatchExpr(UncheckedDowncast<PrimExpr>(node), visit_fields);
    return;
  }
  const Stmt stmt = Downcast<Stmt>(node);
  for (const Buffer& buffer : DeclaredBuffers(stmt)) {
    for (const PrimExpr& expr : LayoutExprs(buffer)) visit(expr);
  }
  DispatchStmt(stmt, visit_fields);
}

void Walk(const ObjectRef& node, const std::function<void(const ObjectRef&)>& visit) {
  visit(node);
  ForEachChild(node, [&](const ObjectRef& child) { Walk(child, visit); });
}

bool Uses(const ObjectRef& node, const Var& var) {
  bool uses = false;
  WalkNodes<VarNode>(node, [&](const VarNode& one) { uses = uses || &one == var.get(); });
  return uses;
}

bool CanSpeculate(const PrimExpr& expr) {
  bool may_fail = Contains<BufferLoadNode>(expr) || Contains<CheckNode>(expr);
  WalkNodes<BinaryNode>(expr, [&](const BinaryNode& binary) {
    const auto* divisor = binary.b.As<IntImmNode>();
    may_fail |= IsDivision(binary.op) && binary.dtype.is_integer() &&
                (divisor == nullptr || divisor->value <= 0);
  });
  return !may_fail;
}

bool HasJump(const ObjectRef& node) {
  bool jumps = false;
  WalkNodes<CallNode>(node, [&](const CallNode& call) { jumps = jumps || IsJump(call.op); });
  return jumps;
}

bool EndsEarly(const ObjectRef& node, bool is_own) {
  if (const auto* call = node.As<CallNode>())
    return call->op == Intrinsic::kReturn || (call->op == Intrinsic::kBreak && is_own);
  if (node.As<ForNode>() != nullptr || node.As<WhileNode>() != nullptr) is_own = false;
  bool found = false;
  ForEachChild(node, [&](const ObjectRef& child) { found = found || EndsEarly(child, is_own); });
  return found;
}

void WalkBindings(const SeqExpr& body, const std::function<void(const Binding&)>& visit) {
  for (const BindingBlock& block : body->blocks) {
    for (const Binding& binding : block->bindings) {
      if (const auto* branch = binding->value.As<GraphIfNode>()) {
        WalkBindings(branch->then_branch, visit);
        WalkBindings(branch->else_branch, visit);
      }
      visit(binding);
    }
  }
}

void WalkOperands(const GraphExpr& expr, const std::function<void(const GraphExpr&)>& visit) {
  visit(expr);
  Array<GraphExpr> operands;
  if (const auto* call = expr.As<GraphCallNode>()) operands = call->args;
  if (const auto* call = expr.As<OperatorCallNode>()) operands = call->args;
  if (const auto* tuple = expr.As<TupleNode>()) operands = tuple->fields;
  if (const auto* item = expr.As<TupleGetItemNode>()) operands = {item->tuple};
  if (const auto* branch = expr.As<GraphIfNode>()) operands = {branch->condition};
  for (const GraphExpr& operand : operands) WalkOperands(operand, visit);
}

std::vector<PrimExpr> LayoutExprs(const Buffer& buffer) {
  std::vector<PrimExpr> exprs;
  for (const PrimExpr& extent : buffer->shape) exprs.push_back(extent);
  if (buffer->source) {
    for (const Range& range : buffer->source->ranges) exprs.push_back(range->begin);
    return exprs;
  }
  for (const PrimExpr& stride : buffer->strides) exprs.push_back(stride);
  if (buffer->elem_offset) exprs.push_back(buffer->elem_offset);
  return exprs;
}

std::vector<PrimExpr> TypeExtents(const GraphType& type) {
  std::vector<PrimExpr> extents;
  if (const auto* tensor = type.As<TensorTypeNode>()) {
    for (const PrimExpr& extent : tensor->shape) extents.push_back(extent);
  } else if (const auto* tuple = type.As<TupleTypeNode>()) {
    for (const GraphType& field : tuple->fields) {
      for (const PrimExpr& extent : TypeExtents(field)) extents.push_back(extent);
    }
  }
  return extents;
}

std::vector<Var> BoundVars(const Stmt& stmt) {
  return DispatchStmt(stmt, []<class Node>(const Node& node) {
    std::vector<Var> vars;
    if constexpr (kIsOneOf<Node, ForNode>) vars = {node.loop_var};
    if constexpr (kIsOneOf<Node, LetStmtNode, LaunchThreadNode>) vars = {node.var};
    if constexpr (kIsOneOf<Node, AllocateNode, AllocateConstNode>) vars = {node.buffer_var};
    if constexpr (kIsOneOf<Node, DeclBufferNode>) {
      if (node.allocates) vars = {node.buffer->data};
    }
    if constexpr (kIsOneOf<Node, BlockNode>) {
      for (const BlockAxis& axis : node.axes) vars.push_back(axis->var);
      for (const Buffer& buffer : node.alloc_buffers) vars.push_back(buffer->data);
    }
    return vars;
  });
}

std::vector<Buffer> DeclaredBuffers(const Stmt& stmt) {
  std::vector<Buffer> buffers;
  if (const auto* declaration = stmt.As<DeclBufferNode>()) buffers.push_back(declaration->buffer);
  if (const auto* block = stmt.As<BlockNode>()) {
    for (const Buffer& buffer : block->alloc_buffers) buffers.push_back(buffer);
    for (const Buffer& buffer : block->match_buffers) buffers.push_back(buffer);
  }
  return buffers;
}

std::vector<Var> FreeVars(const BaseFunc& function) {
  FreeVarCollector collector;
  if (const auto* kernel = function.As<PrimFuncNode>()) collector.UseKernel(*kernel);
  if (const auto* graph = function.As<GraphFuncNode>()) collector.UseGraph(*graph);
  return collector.Take();
}

bool PredicateUsesAxes(const BlockNode& block) {
  if (!block.predicate) return false;
  bool uses = false;
  for (const BlockAxis& axis : block.axes) uses = uses || Uses(block.predicate, axis->var);
  return uses;
}

bool NeedsRootBlock(const Stmt& body, const Array<Buffer>& alloc_buffers) {
  if (!alloc_buffers.empty()) return true;
  if (const auto* block = body.As<BlockNode>()) return !block->axes.empty();
  return Contains<BlockNode>(body);
}

Stmt Rewriter::RewriteStmt(const Stmt& stmt) {
  return DispatchStmt(stmt,
                      [this](const auto& node) { return RewriteChildren<Stmt>(*this, node); });
}

PrimExpr Rewriter::RewriteExpr(const PrimExpr& expr) {
  return DispatchExpr(expr,
                      [this](const auto& node) { return RewriteChildren<PrimExpr>(*this, node); });
}

Buffer Rewriter::RewriteBuffer(const Buffer& buffer) {
  Buffer result = buffer;
  bool changed = false;
  ChildRewriter{*this, changed}.Rebuild(result, &BufferNode::shape, &BufferNode::strides,
                                        &BufferNode::elem_offset, &BufferNode::source);
  return result;
}

BufferRegion Rewriter::RewriteRegion(const BufferRegion& region) {
  const Buffer buffer = Current(region->buffer);
  auto copy = make_object<BufferRegionNode>(*region);
  copy->buffer = buffer;
  bool changed = buffer != region->buffer;
  ChildRewriter{*this, changed}(copy->ranges);
  return changed ? BufferRegion(copy) : region;
}

void Rewriter::ReplaceBuffer(const Buffer& buffer, const Buffer& replacement) {
  replaced_[buffer.get()] = {buffer, replacement};
}

Buffer Rewriter::Current(const Buffer& buffer) const {
  const auto found = replaced_.find(buffer.get());
  return found != replaced_.end() ? found->second.second : buffer;
}

PrimFunc Rewriter::RewriteFunction(const PrimFunc& function) {
  auto copy = make_object<PrimFuncNode>(*function);
  copy->body = RewriteStmt(function->body);
  return copy;
}

}  // namespace loopscope::inline ir
