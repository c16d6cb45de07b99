#pragma once

#include <mutex>
#include <optional>

#include "analysis/dependency_graph.h"
#include "analysis/kinds.h"
#include "analysis/ownership/graph_captures.h"
#include "analysis/ownership/ownership.h"
#include "analysis/step_work.h"

namespace loopscope::inline analysis {

/// Some steps, taken together.
struct StepStatistics {
  int64_t count = 0;
  int64_t median_ns = 0;
  int64_t p95_ns = 0;
  int64_t min_ns = 0;
  int64_t max_ns = 0;
  TimeSplit mean;
};

/// Of those that are steady.
StepStatistics StatisticsOf(std::span<const TraceStep> steps);

/// The steady steps of one sort, such as a language model's prefill or decode steps.
struct PhaseStatistics {
  std::string name;
  StepStatistics steps;
};

/// What every analysis of a trace starts from: what its slices are, its ranks, steps and devices,
/// and what waits for what. The trace must have all its detail, and outlast this. Any thread may
/// use it.
class Analysis {
 public:
  explicit Analysis(const Trace& trace, const StepChoice& choice = {});
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  const Trace& trace() const { return trace_; }
  const StepChoice& choice() const { return choice_; }
  /// The part of the trace that the user has chosen, or `kAllTime`.
  TimeSpan range() const { return range_; }
  bool StartsInRange(SliceId slice) const {
    return range_.begin <= trace_.slices.start[slice] && trace_.slices.start[slice] < range_.end;
  }
  /// As `FindKinds` gives it.
  SliceKind Kind(SliceId slice) const { return kinds_[slice]; }
  const NameTable& names() const { return names_; }
  /// They are read on first request.
  const ShapeTable& shapes() const;
  /// It is worked out on first request too.
  const Ownership& ownership() const;
  const GraphCaptures& captures() const { return captures_; }
  /// The call that asked for some device work: the one that a graph captured, if that is known, and
  /// otherwise the launch. `work` is from the launch, which may be `kNoSlice`, to the work.
  SliceId OriginOf(Link work) const {
    const std::span<const Link> captured = captures_.origins.To(work.to);
    return captured.empty() ? work.from : captured[0].from;
  }
  const std::vector<TraceRank>& ranks() const { return ranks_.ranks; }
  /// A rank's label, or nothing if the trace has only that rank.
  std::string LabelAmongRanks(uint32_t rank) const {
    return ranks().size() > 1 ? ranks()[rank].label : "";
  }
  const std::vector<RankCycle>& cycles() const { return ranks_.cycles; }
  uint32_t CycleOfTrack(TrackId track) const { return ranks_.cycle_of_track[track]; }
  uint32_t CycleOf(SliceId slice) const { return CycleOfTrack(trace_.slices.track[slice]); }
  uint32_t RankOf(SliceId slice) const { return cycles()[CycleOf(slice)].rank; }
  const std::vector<GpuDevice>& devices() const { return devices_; }
  const StepWork& work() const { return work_; }
  const DependencyGraph& graph() const { return *graph_; }

  /// All steps in the range, of any phase and whether steady or not.
  const StepList& marked() const { return marked_; }
  /// Whether any of those is steady.
  bool has_steps() const { return has_steps_; }
  /// In order of first appearance. It is empty if the steps are all of one unnamed sort.
  const std::vector<PhaseStatistics>& phases() const { return phases_; }
  /// The phase that averages are of: the chosen one, or else the one with most time.
  const std::string& phase() const { return phase_; }
  /// What "a step" means in an average: the steady steps of that phase, or else each rank's whole
  /// recording, which has no slice.
  const std::vector<TraceStep>& steps() const { return steps_; }
  /// Whether those own what starts in their time, rather than what they launched.
  bool steps_are_windows() const { return !has_steps_ || marked_.are_windows; }
  /// The index of the one with the median time. There must be some.
  size_t MedianStep() const { return median_step_; }
  /// The index of the step in which a slice began, or on a device was launched; or -1.
  int32_t StepOf(SliceId slice) const { return step_of_[slice]; }
  /// Whether it is work of a step, and not the step itself.
  bool IsInStep(SliceId slice) const {
    return step_of_[slice] >= 0 && kinds_[slice] != SliceKind::kNoWork &&
           (steps_[step_of_[slice]].slice != slice || marked_.are_periods);
  }
  /// How much a slice counts in its step. A rank with several devices is described by its mean
  /// device, so work on one of four counts a quarter.
  double WeightOf(SliceId slice) const { return weight_of_track_[trace_.slices.track[slice]]; }

  /// `Trace::OperatorAround`, unless that is one of these steps or the launch is of our own run.
  SliceId OperatorAround(SliceId launch) const;

 private:
  StepList WholeRecordings() const;
  void FindSteadySteps();
  void ChoosePhase();
  void KeepSteadySteps();
  void WeighTracks();

  const Trace& trace_;
  StepChoice choice_;
  TimeSpan range_;
  std::vector<SliceKind> kinds_ = FindKinds(trace_, choice_.communication);
  NameTable names_{trace_, PlainName};
  RankMap ranks_{trace_};
  GraphCaptures captures_{trace_};
  std::vector<GpuDevice> devices_ = FindDevices(trace_, kinds_, ranks_);
  StepWork work_{trace_, kinds_, ranks_, devices_};
  StepList marked_;
  bool has_steps_ = false;
  std::vector<PhaseStatistics> phases_;
  std::string phase_;
  std::vector<TraceStep> steps_;
  size_t median_step_ = 0;
  std::vector<int32_t> step_of_;
  std::vector<double> weight_of_track_;
  std::unique_ptr<DependencyGraph> graph_;
  mutable std::mutex shapes_mutex_;
  mutable std::optional<ShapeTable> shapes_;
  mutable std::mutex ownership_mutex_;
  mutable std::optional<Ownership> ownership_;
};

}  // namespace loopscope::inline analysis
