#pragma once

#include <vector>

#include "analysis/gpu_devices.h"
#include "analysis/steps.h"

namespace loopscope::inline analysis {

/// Gives steps their work, and divides their time.
///
/// A step on the host owns the device work that it launched, whenever that runs. A window of time,
/// such as a whole recording or the period of a kernel, owns whatever starts in it.
class StepWork {
 public:
  StepWork(const Trace& trace, const std::vector<SliceKind>& kinds, const RankMap& ranks,
           const std::vector<GpuDevice>& devices);

  /// Marks the incomplete steps, fits the steps to their work and fills in their splits. Returns
  /// the index of each slice's step, or -1.
  std::vector<int32_t> Measure(StepList& list);

  /// Whether steps without a device end before other threads do the work that they were given.
  /// `step_of` is the result of `Measure`.
  bool OnlyDispatch(const StepList& list, const std::vector<int32_t>& step_of) const;

  /// The devices that a cycle's steps are measured on. Without any, they are measured on the host.
  const std::vector<const GpuDevice*>& DevicesOf(uint32_t cycle) const { return of_cycle_[cycle]; }
  /// When a cycle without devices was at work, in the steps that were measured last.
  const BusyTime& HostOf(uint32_t cycle) const { return hosts_[cycle]; }

 private:
  struct OwnWork {
    TimeSplit split;                // The mean over the devices, without idle time.
    int64_t longest_busy_ns = 0;    // On any one device.
    int64_t end = kAllTime.begin;   // Of the last work.
    int64_t free = kAllTime.begin;  // When the work of no step that ran before its own had ended.
  };

  std::vector<int32_t> AssignByTime(const StepList& list) const;
  double AssignByLaunch(std::vector<int32_t>& step_of) const;
  void MarkIncomplete(std::vector<TraceStep>& steps, const std::vector<int32_t>& step_of) const;
  std::vector<OwnWork> TotalOwnWork(const std::vector<TraceStep>& steps,
                                    const std::vector<int32_t>& step_of) const;
  void FitToWork(StepList& list, const std::vector<OwnWork>& own) const;
  void FindHostTime(const std::vector<TraceStep>& steps, const std::vector<int32_t>& step_of);

  const Trace& trace_;
  const std::vector<SliceKind>& kinds_;
  const RankMap& ranks_;
  const std::vector<GpuDevice>& devices_;
  std::vector<std::vector<const GpuDevice*>> of_cycle_;
  std::vector<BusyTime> hosts_;
};

}  // namespace loopscope::inline analysis
