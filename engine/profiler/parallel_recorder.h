#pragma once

#include <map>
#include <vector>

#include "record/kernel_record.h"
#include "runtime/thread_pool.h"
#include "trace/trace_builder.h"

namespace loopscope {

/// Totals every launch of a parallel loop, and puts the workers' shares on the timeline.
class ParallelRecorder final : public ParallelObserver {
 public:
  /// A parallel loop inside a serial one can be launched millions of times.
  static constexpr size_t kMostSlices = 100'000;

  void Launched(const ParallelLaunch& launch) override;

  /// Adds the slices since the last call, each named as `names` has its loop.
  void Collect(TraceBuilder& trace, const std::map<FrameId, std::string>& names, int64_t origin);

  const std::map<FrameId, ParallelTimes>& totals() const { return totals_; }
  bool has_left_out_slices() const { return seen_ > kMostSlices; }

 private:
  struct Share {
    FrameId loop;
    int worker;
    int64_t start;
    int64_t end;
  };

  std::map<FrameId, ParallelTimes> totals_;
  std::vector<Share> shares_;
  size_t seen_ = 0;
};

}  // namespace loopscope
