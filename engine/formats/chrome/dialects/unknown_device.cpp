#include <re2/re2.h>

#include <set>

#include "formats/chrome/dialects/dialect.h"

// What is left: a process that is named like an accelerator, but whose slices no dialect knows.
// Taken for operators on the host, they would give a confident and wrong overview.

namespace loopscope::inline formats {
namespace {

bool IsNamedLikeADevice(const Process& process) {
  static const RE2 kDevice(
      R"(/device:[A-Z_]*[^C]PU\w*:\d|(^|: )([D-Z]PU|MLU|GCU|MTIA|MUSA|Gaudi|NeuronCore)[ :_]?\d)");
  return !process.name.starts_with("/job:") &&
         (RE2::PartialMatch(process.name, kDevice) || RE2::PartialMatch(process.label, kDevice) ||
          RE2::PartialMatch(process.pid, kDevice));
}

bool ClassifyUnknownDevices(const Draft& draft) {
  // A small process id can be both a host's and a device's, so a known host keeps its slices.
  std::set<const Process*> hosts;
  for (const SliceGroup& group : draft.groups) {
    if (IsHostWork(group.kind) &&
        (group.kind != SliceKind::kOperator || group.category == "cpu_op"))
      hosts.insert(&draft.ProcessOf(group));
  }
  std::set<const Process*> noted;
  for (SliceGroup& group : draft.groups) {
    const Process& process = draft.ProcessOf(group);
    if (group.kind != SliceKind::kOperator || hosts.contains(&process) ||
        !IsNamedLikeADevice(process))
      continue;
    draft.PutBesideDevice(group, SliceKind::kNoWork);
    if (noted.insert(&process).second)
      NoteProblem(draft.trace.problems, ProblemKind::kUnknownDevice, 1, process.Title());
  }
  return false;
}

}  // namespace

const Dialect kUnknownDeviceDialect{ClassifyUnknownDevices, nullptr, nullptr};

}  // namespace loopscope::inline formats
