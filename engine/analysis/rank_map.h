#pragma once

#include <optional>
#include <string>
#include <vector>

#include "trace/trace.h"

namespace loopscope {

/// One worker of a job: a file, or in a file where several processes launch work on GPUs, each of
/// those.
struct TraceRank {
  std::string label;
  uint32_t source = 0;
};

struct RankMap {
  explicit RankMap(const Trace& trace);

  std::vector<TraceRank> ranks;
  std::vector<uint32_t> of_track;  ///< A stream is of the rank that launches its work.
};

}  // namespace loopscope
