#pragma once

#include <map>

#include "analysis/overview.h"
#include "report/report.h"

// The steps of a trace: how many there are, how long they take, and how each divides.

namespace loopscope::report {

/// The producer, the devices and the problems.
Message TraceHeadline(const Analysis& analysis);
/// How many steps there are, and how long they take.
Message StepTimes(const Analysis& analysis);
/// In the order of `TimeSplit::parts`.
Messages PartNames();
/// For people: forward, backward, optimizer or data loading.
Message TrainingPhaseName(Purpose phase);
/// Why a step is left out of the figures. It is empty for a steady one.
Message StepState(const TraceStep& step);

/// A field for each part, and one for the communication that is hidden behind compute.
Fields SplitFields(const TimeSplit& split);
/// The count, the times and the mean split of some steps.
Fields StatisticsFields(const StepStatistics& steps);
/// People are shown it only if there are several phases.
Table PhaseTable(std::span<const PhaseStatistics> phases);

/// A server's steady steps by phase and batch size, with the time for a token. It has no rows for
/// any other trace.
Table BatchTable(const Analysis& analysis);

/// Lists the steps of one trace after another.
class StepsReport {
 public:
  /// `has_peers` says that there are other traces, so that each row must name its own.
  void Add(const Analysis& analysis, bool has_peers);
  /// The statistics are of `phase`, or if that is empty, of the phase with most time.
  Report Finish(const std::string& phase) &&;

 private:
  Report report_;
  std::map<std::string, std::vector<TraceStep>> steady_by_phase_;
};

}  // namespace loopscope::report
