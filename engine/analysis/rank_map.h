#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/busy_time.h"

namespace loopscope::inline analysis {

/// One worker of a job. That is usually a file, but a merged file holds several, and a profiler
/// with a repeating schedule writes several files for one.
struct TraceRank {
  std::string label;
  uint32_t source = 0;  ///< The first file that has it.
  std::optional<int64_t> number;
  std::optional<int64_t> world_size;
  std::string process;  ///< Its machine and its process id.
  TimeSpan recorded;    ///< On the file's own clock.

  /// Whether `other` is this worker at another time.
  bool IsContinuedBy(const TraceRank& other) const {
    return number == other.number && process == other.process &&
           (recorded.end <= other.recorded.begin || other.recorded.end <= recorded.begin);
  }
};

/// What one file has of one rank. Each cycle has its own steps, warm-up and devices.
struct RankCycle {
  uint32_t rank = 0;
  uint32_t source = 0;
};

struct RankMap {
  explicit RankMap(const Trace& trace);

  std::vector<TraceRank> ranks;
  std::vector<RankCycle> cycles;
  std::vector<uint32_t> cycle_of_track;  ///< A stream is of the rank that launches its work.
};

}  // namespace loopscope::inline analysis
