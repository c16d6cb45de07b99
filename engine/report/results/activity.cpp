#include "report/results/activity.h"

namespace loopscope::report {

Message ActivityText(const Activity& activity) {
  const std::string& subject = activity.subject;
  const int64_t current = activity.done + 1;
  const int64_t total = activity.total;
  switch (activity.stage) {
    case Activity::Stage::kReading:
      return Tr("reading the program");
    case Activity::Stage::kMakingInputs:
      return Tr("preparing the inputs");
    case Activity::Stage::kCompiling:
      return Tr("compiling %1 (%2 of %3)").Arg(subject, current, total);
    case Activity::Stage::kComparing:
      return Tr("trying %1 on each backend (%2 of %3)").Arg(subject, current, total);
    case Activity::Stage::kFirstRun:
      return Tr("in the first run of %1").Arg(subject);
    case Activity::Stage::kRepeating:
      return Tr("timing %1, repeat %2").Arg(subject, current);
    case Activity::Stage::kSampling:
      return Tr("sampling %1").Arg(subject);
    case Activity::Stage::kChecking:
      if (activity.done == 0) return Tr("checking %1 on the reference backend").Arg(subject);
      if (activity.total > 0)
        return Tr("checking %1 on the reference backend, about %2% of the check done")
            .Arg(subject, 100 * activity.done / activity.total);
      return Tr("checking %1 on the reference backend, %2 iterations so far")
          .Arg(subject, GroupDigits(std::to_string(activity.done)));
    case Activity::Stage::kIndexing:
      return Tr("sorting and linking the slices");
    case Activity::Stage::kTuning:
      return Tr("trying schedules of %1, candidate %2").Arg(subject, current);
    case Activity::Stage::kWriting:
      break;
  }
  return Tr("collecting the results");
}

}  // namespace loopscope::report
