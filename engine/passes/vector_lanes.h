#pragma once

#include <vector>

#include "ir/module.h"

namespace loopscope {

/// How the iterations of a vectorised loop touch what any of them writes.
enum class Lanes : uint8_t {
  kIndependent,  ///< Each has elements of its own, so they may run in any order.
  kUnproved,
  kOverlapping,  ///< One may read what another writes.
};

/// The loop must have no blocks in it.
Lanes ClassifyLanes(const ForNode& loop);

/// The vectorised loops whose lanes overlap. They run in order here, but in step in TVM.
std::vector<Origin> FindOverlappingLanes(const PrimFunc& kernel);

}  // namespace loopscope
