#include "formats/chrome/dialects/dialect.h"

// ONNX Runtime writes a `Session` range for each run and a `Node` slice for each operator. On a
// GPU, all kernels and copies share the category `Kernel` and one track, whatever their stream.

namespace loopscope::inline formats {
namespace {

bool ClassifyOnnxRuntime(const Draft& draft) {
  if (!draft.HasCategory({"Session", "Node"})) return false;
  draft.NameProducer("ONNX Runtime");
  for (SliceGroup& group : draft.groups) {
    if (group.category == "Session") group.kind = SliceKind::kAnnotation;
    if (group.category != "Kernel") continue;
    draft.PutOnDevice(group, SliceKind::kCompute, "ONNX Runtime " + draft.ProcessOf(group).pid,
                      {.records_launches = false});
    draft.TrackOf(group).kind = TrackKind::kMergedStreams;
  }
  NoteEventCap(draft.trace);
  return true;
}

void LabelOnnxRuntime(SliceLabel& label, SliceArgs& /*args*/) {
  if (label.category == "Session" && label.name == "model_run") label.purpose = Purpose::kStep;
  if (!label.name.starts_with("Memcpy")) return;
  if (label.category == "Kernel") label.kind = SliceKind::kCopy;
  if (label.category == "Node") label.purpose = Purpose::kCopying;
}

}  // namespace

const Dialect kOnnxRuntimeDialect{ClassifyOnnxRuntime, LabelOnnxRuntime, nullptr};

}  // namespace loopscope::inline formats
