#include "formats/chrome/dialects/dialect.h"

// In the `trace_view.json` of Huawei's Ascend NPUs, the name of a process says what it holds:
// `Ascend Hardware` has the tasks of each stream, `HCCL` the collectives, and `CANN` the runtime's
// calls. A collective's parts appear again on HCCL's planes and among the tasks, and
// `Overlap Analysis` is Huawei's own summary of all of them.

namespace loopscope::inline formats {
namespace {

// What comes before the row's own name tells apart the files of a merged trace.
std::optional<std::string> PrefixOfRow(const Process& process, std::string_view row) {
  const size_t at = process.name.rfind(row);
  if (at == std::string::npos) return std::nullopt;
  return process.name.substr(0, at);
}

bool ClassifyAscend(const Draft& draft) {
  if (std::ranges::none_of(draft.trace.processes, [](const Process& process) {
        return PrefixOfRow(process, "Ascend Hardware").has_value();
      }))
    return false;
  draft.NameProducer("Ascend");
  for (SliceGroup& group : draft.groups) {
    const Process& process = draft.ProcessOf(group);
    Track& track = draft.TrackOf(group);
    const auto put = [&](SliceKind kind, const std::string& prefix) {
      const std::string name = prefix + (process.label.starts_with("NPU") ? process.label : "NPU");
      draft.PutOnDevice(group, kind, name,
                        {.type = "NPU", .name = name, .records_launches = false});
    };
    // The rows are processes only for display, and all belong to one worker.
    track.worker = "Ascend";
    std::optional<std::string> links = PrefixOfRow(process, "HCCL");
    if (!links) links = PrefixOfRow(process, "Communication");
    if (const std::optional<std::string> prefix = PrefixOfRow(process, "Ascend Hardware")) {
      put(SliceKind::kCompute, *prefix);
    } else if (links && track.name.starts_with("Group")) {
      put(SliceKind::kCommunication, *links);
    } else if (links || PrefixOfRow(process, "Overlap Analysis") ||
               process.label.starts_with("NPU")) {
      draft.PutBesideDevice(group, SliceKind::kRepeat);
    } else if (PrefixOfRow(process, "CANN") || IsAnyOf(group.category, {"enqueue", "dequeue"})) {
      group.kind = SliceKind::kRuntime;
    }
    if (group.is_on_device) track.kind = TrackKind::kMergedStreams;
  }
  return true;
}

void LabelAscend(SliceLabel& label, SliceArgs& args) {
  if (label.kind != SliceKind::kCompute) return;
  const std::string type = args.Value(label.example, "Task Type");
  if (label.name.starts_with("hcom_") || IsAnyOf(type, {"SDMA", "RDMASend", "Reduce Inline",
                                                        "Write Value", "HCCL", "COMMUNICATION"})) {
    label.kind = SliceKind::kRepeat;
  } else if (ContainsAnyOf(type, {"WAIT", "Wait"})) {
    label.kind = SliceKind::kWait;
  } else if (ContainsAnyOf(type, {"DMA", "MEMCPY"})) {
    label.kind = SliceKind::kCopy;
  } else if (ContainsAnyOf(type,
                           {"RECORD", "Record", "RESET", "PLACE_HOLDER", "PROFILING", "MODEL_"})) {
    label.kind = SliceKind::kNoWork;
  }
}

}  // namespace

const Dialect kAscendDialect{ClassifyAscend, LabelAscend, nullptr};

}  // namespace loopscope::inline formats
