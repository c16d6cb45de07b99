#pragma once

#include "arith/accesses.h"
#include "ir/visit.h"

namespace loopscope::inline passes {

/// The hint that marks a flattened buffer, whose one extent is that of the memory under it.
inline constexpr const char* kSpansStorage = "spans_storage";

/// The base of passes that treat loads and stores alike.
class AccessRewriter : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override;
  PrimExpr RewriteExpr(const PrimExpr& expr) override;

 protected:
  using Element = arith::Element;

  /// Called once the indices themselves have been rewritten.
  virtual Element RewriteAccess(Element element, SourcePosition position) = 0;
};

}  // namespace loopscope::inline passes
