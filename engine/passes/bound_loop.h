#pragma once

#include <optional>

#include "ir/stmt.h"

namespace loopscope::inline passes {

/// A loop over a GPU's threads, whether written as `T.launch_thread` or as `T.thread_binding`.
struct BoundLoop {
  std::string tag;
  Var var;
  PrimExpr begin;
  PrimExpr extent;
  int64_t step = 1;
};

std::optional<BoundLoop> AsBoundLoop(const ObjectRef& node);
bool HasBoundLoop(const Stmt& stmt);

/// Whether a tag names threads that one real thread plays in turn.
inline bool IsVirtualThread(std::string_view tag) {
  return tag.starts_with("vthread") || tag == "cthread";
}

}  // namespace loopscope::inline passes
