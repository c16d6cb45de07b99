#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "arith/accesses.h"
#include "arith/bounds.h"
#include "ir/module.h"

// What the passes that compact buffers, for a CPU and for a GPU, have in common.

namespace loopscope::inline passes {

/// An index as the part that is fixed for one life of its buffer, and the range of the rest.
struct SplitIndex {
  arith::AffineForm fixed;
  arith::Interval rest;
};

/// Nothing if the terms that use `varying` variables, or memory, have no modest bound.
std::optional<SplitIndex> Split(const PrimExpr& index, const std::set<const VarNode*>& varying,
                                const arith::Bounds& bounds);

/// A buffer's new form, and the statement that its declaration goes around.
struct Relocation {
  Buffer buffer;
  /// The old index of the first element on each axis. Nothing for an axis that keeps its extent.
  std::vector<std::optional<arith::AffineForm>> starts;
  Stmt home;
};

using IndexSplitter = std::function<std::optional<SplitIndex>(const arith::Access&, size_t axis)>;

/// Cuts down each axis on which all the accesses of one buffer have the same fixed part.
Relocation Shrink(std::span<const arith::Access> accesses, const Stmt& home,
                  const IndexSplitter& split);

PrimFunc RelocateBuffers(const PrimFunc& kernel,
                         const std::map<const DeclBufferNode*, Relocation>& relocations);

}  // namespace loopscope::inline passes
