#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ir/stmt.h"

namespace loopscope::arith {

struct Element {
  Buffer buffer;
  Array<PrimExpr> indices;
};

/// The same element in the buffer that `element.buffer` is a window on.
Element ThroughWindow(const Element& element);
/// The same element in a buffer that is no window.
Element ThroughWindows(Element element);
/// The element's place in the memory under its buffer, as a 64-bit count of elements.
PrimExpr FlatIndex(const Element& element);

/// A node runs only where `condition` has the value `holds`.
struct Guard {
  PrimExpr condition;
  bool holds = true;
};

/// Where a node stands, and so how often it runs.
struct Context {
  /// The statements around it, outermost first. The last is the one that it is a part of.
  std::vector<Stmt> path;
  /// From branches, from the predicates and inits of blocks, and from conditional expressions.
  std::vector<Guard> guards;

  /// Calls `visit` on each child of `node`, in order, with this context moved to that child.
  void ForEachChild(const ObjectRef& node, const std::function<void(const ObjectRef&)>& visit);
};

/// A load or a store. Its buffer and indices are those under any windows.
struct Access : Element, Context {
  Element as_written;
  bool writes = false;

  const StmtNode* statement() const { return path.back().get(); }
};

/// Every access in `stmt` in the order of the text, except that a store follows the loads of its
/// own statement. `around` is where `stmt` stands.
std::vector<Access> ListAccesses(const Stmt& stmt, Context around = {});

/// How many statements all the accesses have around them in common.
size_t CommonDepth(std::span<const Access> accesses);

/// Calls `visit` on each loop in `root` with the context that it stands in, outer loops first.
void WalkLoops(const Stmt& root, const std::function<void(const ForNode&, const Context&)>& visit);

}  // namespace loopscope::arith
