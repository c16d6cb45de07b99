#pragma once

#include "ir/stmt.h"

namespace loopscope::inline builder {

struct AccessedRegions {
  Array<BufferRegion> reads;
  Array<BufferRegion> writes;
};

/// What a block reads and writes of the buffers outside it, one region a buffer. A dimension is a
/// point if every access uses the same index and that index does not vary inside the block; else
/// it is the whole dimension, which may be more than is touched.
AccessedRegions InferRegions(const BlockNode& block);

}  // namespace loopscope::inline builder
