#pragma once

#include <map>
#include <vector>

#include "record/kernel_record.h"
#include "runtime/thread_pool.h"
#include "trace/trace_builder.h"

namespace loopscope::inline profiler {

/// Totals the launches of each parallel loop, and puts the workers' shares on the timeline. Reading
/// the clock would slow a loop that is launched often and briefly, so then only some are timed, and
/// each stands for those after it.
class ParallelRecorder final : public ParallelObserver {
 public:
  /// A parallel loop inside a serial one can be launched millions of times.
  static constexpr size_t kMaxSlices = 100'000;

  bool WantsTimed(FrameId loop) override;
  void Launched(const ParallelLaunch& launch) override;

  /// Ends a step. It adds the slices since the last call, each named as `names` has its loop.
  void Collect(TraceBuilder& trace, const std::map<FrameId, std::string>& names, int64_t origin);

  const std::map<FrameId, ParallelTimes>& totals() const { return totals_; }
  /// The totals of one of those loops, with its medians over the steps.
  ParallelTimes TimesOf(FrameId loop) const;
  bool has_left_out_slices() const { return seen_ > kMaxSlices; }

 private:
  struct Share {
    FrameId loop;
    int worker;
    int64_t start;
    int64_t end;
  };

  struct Pace {
    int timed = 0;  // In this step.
    int to_skip = 0;
    int skipped = 0;
    ParallelTimes last;
  };

  void AddLast(Pace& pace, int64_t times);

  std::vector<Pace> paces_;  // By loop.
  std::map<FrameId, ParallelTimes> totals_;
  std::map<FrameId, std::vector<ParallelTimes>> after_steps_;  // The totals as each step left them.
  std::vector<Share> shares_;
  size_t seen_ = 0;
};

}  // namespace loopscope::inline profiler
