#pragma once

#include <functional>
#include <set>
#include <vector>

#include "arith/accesses.h"
#include "ir/module.h"

namespace loopscope::inline passes {

/// Whether the iterations of a loop give the same result when they take each step together, as the
/// lanes of a vector do, as when they run one after another.
enum class Lanes : uint8_t {
  kIndependent,  ///< They do.
  kUnproved,
  kOverlapping,  ///< One would read an element at another time than it should.
};

Lanes ClassifyLanes(const ForNode& loop, const arith::Context& around);

/// Those of the wanted vectorised loops whose lanes are independent, and which have no jump.
std::set<const StmtNode*> FindIndependentLanes(
    const PrimFunc& kernel, const std::function<bool(const ForNode&)>& is_wanted);

/// The vectorised loops whose lanes overlap. They run in order here, but in step in TVM.
std::vector<Origin> FindOverlappingLanes(const PrimFunc& kernel);

}  // namespace loopscope::inline passes
