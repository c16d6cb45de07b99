#include "passes/access_rewriter.h"

#include "ir/make_expr.h"

namespace loopscope::inline passes {

Stmt AccessRewriter::RewriteStmt(const Stmt& stmt) {
  Stmt rewritten = Rewriter::RewriteStmt(stmt);
  const auto* store = rewritten.As<BufferStoreNode>();
  if (store == nullptr) return rewritten;
  const Element element = RewriteAccess({store->buffer, store->indices}, store->origin.position);
  auto copy = make_object<BufferStoreNode>(*store);
  copy->buffer = element.buffer;
  copy->indices = element.indices;
  return copy;
}

PrimExpr AccessRewriter::RewriteExpr(const PrimExpr& expr) {
  PrimExpr rewritten = Rewriter::RewriteExpr(expr);
  const auto* load = rewritten.As<BufferLoadNode>();
  if (load == nullptr) return rewritten;
  const Element element = RewriteAccess({load->buffer, load->indices}, load->position);
  return BufferLoad(element.buffer, element.indices, load->position);
}

}  // namespace loopscope::inline passes
