#include "ir/verify.h"

#include <unordered_set>

#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::inline ir {
namespace {

class Verifier {
 public:
  explicit Verifier(const PrimFunc& kernel) {
    for (const Param& param : kernel->params) {
      in_scope_.insert(param->var.get());
      if (!param->buffer) continue;
      in_scope_.insert(param->buffer->data.get());
      for (const PrimExpr& expr : LayoutExprs(param->buffer))
        WalkNodes<VarNode>(expr, [this](const VarNode& size) { in_scope_.insert(&size); });
    }
    Visit(kernel->body);
  }

  std::optional<std::string> fault;

 private:
  template <class... Args>
  void Require(bool holds, fmt::format_string<Args...> message, Args&&... args) {
    if (!holds && !fault) fault = fmt::format(message, std::forward<Args>(args)...);
  }

  void RequireType(const PrimExpr& value, DataType type, std::string_view role) {
    Require(value->dtype == type, "{} is {} where {} is needed", role, ToString(value->dtype),
            ToString(type));
  }

  void VisitAccess(const Buffer& buffer, const Array<PrimExpr>& indices, const PrimExpr& value) {
    Require(in_scope_.contains(buffer->data.get()), "the memory of {} is not in scope",
            buffer->name);
    Require(!buffer->source || in_scope_.contains(buffer.get()), "the window {} is not in scope",
            buffer->name);
    Require(indices.size() == buffer->shape.size(), "{} has {} dimensions and {} indices",
            buffer->name, buffer->shape.size(), indices.size());
    RequireType(value, AccessType(buffer, indices), "an element of " + buffer->name);
    for (const PrimExpr& expr : LayoutExprs(buffer)) Visit(expr);
  }

  void VisitStatement(const Stmt& stmt) {
    if (const auto* store = stmt.As<BufferStoreNode>())
      VisitAccess(store->buffer, store->indices, store->value);
    if (const auto* let = stmt.As<LetStmtNode>())
      RequireType(let->value, let->var->dtype, "the value of " + let->var->name);
    if (const auto* loop = stmt.As<ForNode>()) {
      for (const PrimExpr& bound : {loop->begin, loop->end})
        RequireType(bound, loop->loop_var->dtype, "a bound of " + loop->loop_var->name);
    }
    if (const auto* branch = stmt.As<IfThenElseNode>())
      RequireType(branch->condition, DataType::Bool(), "a condition");
    std::vector<const Object*> declared;
    for (const Var& var : BoundVars(stmt)) {
      Require(!in_scope_.contains(var.get()), "{} is bound inside its own scope", var->name);
      declared.push_back(var.get());
    }
    for (const Buffer& buffer : DeclaredBuffers(stmt)) declared.push_back(buffer.get());
    // A block's axes and windows may use the ones before them.
    const bool is_block = stmt.As<BlockNode>() != nullptr;
    ForEachChild(stmt, [&](const ObjectRef& child) {
      if (is_block || child.As<StmtNode>() != nullptr)
        in_scope_.insert(declared.begin(), declared.end());
      Visit(child);
    });
    for (const Object* object : declared) in_scope_.erase(object);
  }

  void Visit(const ObjectRef& node) {
    if (node.As<StmtNode>() != nullptr) return VisitStatement(Downcast<Stmt>(node));
    if (const auto* var = node.As<VarNode>())
      Require(in_scope_.contains(var), "{} is not in scope", var->name);
    if (const auto* binary = node.As<BinaryNode>(); binary != nullptr && !IsLogical(binary->op))
      RequireType(binary->b, binary->a->dtype, "the second operand");
    if (const auto* load = node.As<BufferLoadNode>())
      VisitAccess(load->buffer, load->indices, PrimExpr(load));
    ForEachChild(node, [this](const ObjectRef& child) { Visit(child); });
  }

  std::unordered_set<const Object*> in_scope_;
};

}  // namespace

std::optional<std::string> FindMalformation(const PrimFunc& kernel) {
  return Verifier(kernel).fault;
}

}  // namespace loopscope::inline ir
