#pragma once

#include <mutex>
#include <optional>

#include "analysis/gpu_devices.h"
#include "analysis/steps.h"

namespace loopscope {

/// The steady steps of a trace, taken together.
struct StepStatistics {
  int64_t count = 0;
  int64_t median_ns = 0;
  int64_t p95_ns = 0;
  int64_t min_ns = 0;
  int64_t max_ns = 0;
  TimeSplit mean;
};

StepStatistics StatisticsOf(std::span<const TraceStep> steps);

/// What every analysis of a trace starts from: what its slices are, its ranks, steps and GPUs.
/// The trace must have all its detail, and outlast this. Any thread may use it.
class Analysis {
 public:
  explicit Analysis(const Trace& trace, const StepChoice& choice = {});

  const Trace& trace() const { return trace_; }
  SliceRole Role(SliceId slice) const { return roles_[slice]; }
  const NameTable& names() const { return names_; }
  /// They are read on first request.
  const ShapeTable& shapes() const;
  const std::vector<TraceRank>& ranks() const { return ranks_.ranks; }
  uint32_t RankOf(SliceId slice) const { return ranks_.of_track[trace_.slices.track[slice]]; }
  const HostWaits& waits() const { return waits_; }
  const std::vector<GpuDevice>& devices() const { return devices_; }

  /// All that the trace has, warm-up and cut-off ones too.
  const StepList& marked() const { return marked_; }
  /// Whether any of those is steady.
  bool has_steps() const { return has_steps_; }
  /// What "a step" means in an average: the steady steps, or else each rank's whole recording,
  /// which has no slice.
  const std::vector<TraceStep>& steps() const { return steps_; }
  /// The one of those with the median time. There must be some.
  size_t MedianStep() const;
  /// The index of the step in which a slice began, or on a GPU was launched; or -1.
  int32_t StepOf(SliceId slice) const { return step_of_[slice]; }
  /// Whether it is work of a step, and not the step itself.
  bool IsInStep(SliceId slice) const {
    return step_of_[slice] >= 0 && roles_[slice] != SliceRole::kNoWork &&
           (steps_[step_of_[slice]].slice != slice || marked_.are_periods);
  }

  /// The operator or annotation that made a launch, or `kNoSlice`. A step is none.
  SliceId OperatorAround(SliceId launch) const;

 private:
  std::vector<TraceStep> WholeRecordings() const;
  std::vector<int32_t> Assign(const std::vector<TraceStep>& steps) const;
  void ExtendToWork();
  void Split(std::vector<TraceStep>& steps, const std::vector<int32_t>& step_of) const;

  const Trace& trace_;
  std::vector<SliceRole> roles_ = FindRoles(trace_);
  NameTable names_{trace_, PlainName};
  RankMap ranks_{trace_};
  HostWaits waits_{trace_, roles_};
  std::vector<GpuDevice> devices_ = FindDevices(trace_, roles_, ranks_, waits_);
  StepList marked_;
  bool has_steps_ = false;
  std::vector<TraceStep> steps_;
  std::vector<int32_t> step_of_;
  mutable std::mutex shapes_mutex_;
  mutable std::optional<ShapeTable> shapes_;
};

}  // namespace loopscope
