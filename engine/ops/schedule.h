#pragma once

#include "ops/kernel_plan.h"
#include "ops/source_writer.h"
#include "ops/target.h"

// The default schedules, built as ordinary frames.

namespace loopscope::ops {

/// Builds a private `T.prim_func` that takes the plan's inputs and then its result.
void BuildKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source,
                 Target target = Target::kCpu);

/// The same for two plans only if one kernel can serve both. A procedure is never shared.
std::string KernelKey(const KernelPlan& plan);

/// A tensor's extents, in the order of its memory.
Array<PrimExpr> StoredExtents(const Tensor& tensor);

/// How many elements of the last axis a reduction accumulates side by side.
int64_t TileWidth(int64_t extent);

}  // namespace loopscope::ops
