#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "record/record.h"
#include "trace/region.h"

// Where a run's time meets its frames. Only the timed repeats count.

namespace loopscope::inline attribution {

struct FrameTime {
  int64_t total_ns = 0;
  int64_t calls = 0;  ///< For a call or a function; 0 for a frame that only contains calls.
  double share = 0;   ///< Of the time of all steps.
  bool measured = false;
  double median_ns = 0;  ///< Of its time in each step.
};

/// The time that something takes in each step, of which it gives the median.
class TimePerStep {
 public:
  /// Steps must come in order.
  void Add(int64_t step, int64_t nanos);
  /// Of `steps` in all. Those that were never added took no time.
  double Median(int64_t steps) const;

 private:
  std::vector<int64_t> sums_;
  int64_t last_step_ = 0;
};

/// The time of each of `record.program.frames`. A call has its own slices; a function, those of
/// all its calls; a module or a scope, those of the calls in it. `Attribution` adds the loops.
std::vector<FrameTime> FrameTimes(const Record& record);
/// The same for the parts of the slices that lie in a range of time. It has no medians.
std::vector<FrameTime> FrameTimesIn(const Record& record, const Region& range);

/// One tree node from which a kernel is called.
struct CallSite {
  FrameId frame = kNoFrame;
  int line = 0;
  std::string name;
  std::string backend;
  std::string fallback;        ///< Why it did not run on a backend that was preferred, if so.
  std::string implementation;  ///< Of a library's call, which is opaque.
  bool is_layout = false;      ///< A copy that such a call needs.
  bool is_transfer = false;    ///< A copy to or from a GPU.
  int64_t count = 0;
  int64_t total_ns = 0;
  double share = 0;                    ///< Of the time of all steps.
  std::string kernel;                  ///< It is the `name` too, except in a model.
  const DataflowNode* node = nullptr;  ///< The model's node that it is under.
};

/// Largest total first.
std::vector<CallSite> CallSites(const Record& record);

/// The share of the steps' time that was spent in kernels. The rest is the VM and the timers.
double KernelShare(const Record& record);

/// The slices that belong to a frame, in order of time: those of the calls in it, or for a
/// function or a frame inside a kernel, those of each call of that function, and of the workers
/// of a parallel loop around it.
std::vector<SliceId> SlicesOfFrame(const Record& record, FrameId frame);

/// Whether a slice is a timed step, or a call in one. Launches, waits and workers are not.
bool IsStepOrCall(const Trace& trace, SliceId slice);

/// The step of median duration, or `kNoSlice`.
SliceId TypicalStep(const Trace& trace);

}  // namespace loopscope::inline attribution
