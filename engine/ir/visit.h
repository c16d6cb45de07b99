#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "ir/module.h"

namespace loopscope::inline ir {

/// Calls `visit` on each statement and expression that is directly inside `node`, in the order in
/// which they run. Parts that never run, such as annotations and a block's reads, are left out.
/// A buffer's extents count as part of the statement that declares it.
void ForEachChild(const ObjectRef& node, const std::function<void(const ObjectRef&)>& visit);

/// Visits `node`, a statement or expression, and then everything inside it.
void Walk(const ObjectRef& node, const std::function<void(const ObjectRef&)>& visit);

/// Visits every node of one type.
template <class Node, class Visit>
void WalkNodes(const ObjectRef& root, Visit&& visit) {
  Walk(root, [&](const ObjectRef& node) {
    if (const auto* match = node.As<Node>()) visit(*match);
  });
}

template <class Node>
bool Contains(const ObjectRef& root) {
  bool found = false;
  WalkNodes<Node>(root, [&](const Node& /*node*/) { found = true; });
  return found;
}

bool Uses(const ObjectRef& node, const Var& var);

/// Whether computing `expr` is harmless even where its value is not wanted: it reads no memory,
/// checks nothing, and cannot divide by zero.
bool CanSpeculate(const PrimExpr& expr);

/// Whether there is any `break`, `continue` or `return` in it.
bool HasJump(const ObjectRef& node);

/// Whether a `return`, or a `break` of its own, can end the loop whose body this is.
bool EndsEarly(const ObjectRef& node, bool is_own = true);

/// Visits each binding, in order. The bindings of a conditional's branches precede its own.
void WalkBindings(const SeqExpr& body, const std::function<void(const Binding&)>& visit);

/// Visits `expr` and its operands, but not the branches of a conditional.
void WalkOperands(const GraphExpr& expr, const std::function<void(const GraphExpr&)>& visit);

/// The expressions that say where a buffer's elements lie.
std::vector<PrimExpr> LayoutExprs(const Buffer& buffer);

/// The extents of every tensor in `type`.
std::vector<PrimExpr> TypeExtents(const GraphType& type);

/// The variables that a statement binds for its body, pointers to allocations included.
std::vector<Var> BoundVars(const Stmt& stmt);

/// The buffers that a statement declares for its body.
std::vector<Buffer> DeclaredBuffers(const Stmt& stmt);

/// The variables that a function uses but nothing in it binds, in order of first use: its
/// symbolic sizes. Parameters are bound.
std::vector<Var> FreeVars(const BaseFunc& function);

/// Whether a block's predicate must wait for its axes. Normally it uses only loop variables, and
/// so can guard the axes' values too.
bool PredicateUsesAxes(const BlockNode& block);

/// Whether a function's body must be put in a root block: if the function allocates buffers, or
/// has blocks but none around them all.
bool NeedsRootBlock(const Stmt& body, const Array<Buffer>& alloc_buffers);

/// The base of passes. By default it rebuilds a node only if one of its children changed, and
/// keeps the node's origin. A buffer is rewritten where it is declared, with its extents and the
/// region that it is a window on, and the accesses and regions inside then refer to the new one.
class Rewriter {
 public:
  virtual ~Rewriter() = default;

  virtual Stmt RewriteStmt(const Stmt& stmt);
  virtual PrimExpr RewriteExpr(const PrimExpr& expr);
  /// Called for the declaration of a buffer. The parameters of a kernel have none.
  virtual Buffer RewriteBuffer(const Buffer& buffer);
  virtual BufferRegion RewriteRegion(const BufferRegion& region);

  PrimFunc RewriteFunction(const PrimFunc& function);

  /// Makes the accesses to `buffer` from here on refer to `replacement`.
  void ReplaceBuffer(const Buffer& buffer, const Buffer& replacement);
  /// What `buffer` has become.
  Buffer Current(const Buffer& buffer) const;

 private:
  // Holds the old buffer too, so that its address cannot be used again.
  std::unordered_map<const BufferNode*, std::pair<Buffer, Buffer>> replaced_;
};

}  // namespace loopscope::inline ir
