#pragma once

#include "analysis/analysis.h"
#include "analysis/training_phases.h"

namespace loopscope::inline analysis {

/// In which step, and in which part of training, a slice lies. Unlike `Analysis::StepOf`, it also
/// knows the steps that are not averaged.
class SlicePlaces {
 public:
  explicit SlicePlaces(const Analysis& analysis);

  /// An index into `analysis.marked().steps`. `work` is from the launch, which may be `kNoSlice`,
  /// to the work. For a slice on the host, both are that slice.
  std::optional<size_t> StepOf(Link work) const;
  /// Of a slice on the host. It is `kNone` outside every phase.
  Purpose TrainingPhaseOf(SliceId slice) const;

 private:
  const Analysis& analysis_;
  const Trace& trace_ = analysis_.trace();
  std::vector<std::vector<size_t>> steps_of_cycle_;
  std::vector<std::vector<PhaseRange>> phases_ = FindTrainingPhases(analysis_);
};

/// As in JSON: "forward", "backward", "optimizer" or "data_loading".
const char* TrainingPhaseKey(Purpose phase);

}  // namespace loopscope::inline analysis
