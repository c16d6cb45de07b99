#include "formats/chrome/dialects/dialect.h"

// Loopscope's own runs, as they are saved or exported. The host's process is called "Loopscope".
// There the category `kernel` is a call on the CPU, and only there does the argument `frame` name
// a node of the program. record/record.h lists the categories.

namespace loopscope::inline formats {
namespace {

bool ClassifyLoopscope(const Draft& draft) {
  const bool is_saved_run = draft.source().metadata.contains("loopscope");
  bool is_ours = is_saved_run;
  for (SliceGroup& group : draft.groups) {
    const Process& process = draft.ProcessOf(group);
    const bool is_host = process.name == "Loopscope" || Contains(process.name, ": Loopscope (") ||
                         (is_saved_run && process.pid == "1");
    if (!is_host) continue;
    is_ours = true;
    group = {group.track, group.category};
    if (IsAnyOf(group.category, {"step", "function"})) group.kind = SliceKind::kAnnotation;
    if (IsAnyOf(group.category, {"launch", "wait"})) group.kind = SliceKind::kRuntime;
    // A worker's slice is its share of a kernel that has a slice of its own.
    if (group.category == "worker") group.kind = SliceKind::kRepeat;
  }
  if (is_saved_run) draft.source().producer = "Loopscope";
  if (is_ours) {
    draft.NameProducer("Loopscope");
  } else {
    draft.trace.slices.frame = {};
  }
  return is_ours;
}

void LabelLoopscope(SliceLabel& label, SliceArgs& /*args*/) {
  if (label.category == "step") label.purpose = Purpose::kTimedRepeat;
  if (label.category == "wait") label.purpose = Purpose::kSynchronising;
  if (label.category == "layout") label.purpose = Purpose::kCopying;
  if (label.category == "launch")
    label.purpose = label.name == "launch graph" ? Purpose::kReplaying : Purpose::kNone;
}

}  // namespace

const Dialect kLoopscopeDialect{ClassifyLoopscope, LabelLoopscope, nullptr};

}  // namespace loopscope::inline formats
