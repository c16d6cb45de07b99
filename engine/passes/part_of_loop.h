#pragma once

#include "ir/make_expr.h"
#include "ir/stmt.h"

namespace loopscope::inline passes {

/// A loop with a step of 1, over only `count` of its iterations. `first` counts from 0.
inline ObjectPtr<ForNode> PartOfLoop(const ForNode& loop, int64_t first, int64_t count) {
  auto part = make_object<ForNode>(loop);
  part->begin = loop.begin + IntImm(first);
  part->end = loop.begin + IntImm(first + count);
  return part;
}

}  // namespace loopscope::inline passes
