#pragma once

#include "record/record.h"

namespace loopscope::inline profiler {

/// Gives one of ONNX Runtime's nodes the functions and loops in which its samples fell.
///
/// `recorded` has the samples of all nodes, and `places` says how many of this node's fell at each
/// of its places. The node's own frame is the last of `frames`, and the others are added after it.
/// Many nodes run the same large function, so the listing has only the parts that this one ran.
KernelRecord DescribeNodeCode(const OpenedRecording& recorded,
                              const std::map<uint64_t, int64_t>& places,
                              std::vector<FrameRecord>& frames);

}  // namespace loopscope::inline profiler
