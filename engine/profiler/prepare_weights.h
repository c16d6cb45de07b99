#pragma once

#include <functional>

#include "frontend/program.h"
#include "object/packed_func.h"

namespace loopscope {

/// Makes each call that only prepares weights, and returns the entry with its result as a constant.
Entry PrepareWeights(const Entry& entry, const std::function<PackedFunc(const PrimFunc&)>& compile);

}  // namespace loopscope
