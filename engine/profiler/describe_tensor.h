#pragma once

#include "record/tensor_record.h"
#include "runtime/ndarray.h"

namespace loopscope::inline profiler {

/// Keeps the values too while `room`, which counts down, has space for them.
TensorRecord DescribeTensor(const NDArrayNode& tensor, FrameId frame, std::string name,
                            int64_t& room);

}  // namespace loopscope::inline profiler
