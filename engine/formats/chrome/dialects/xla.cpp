#include <re2/re2.h>

#include "formats/chrome/dialects/dialect.h"
#include "support/json_scanner.h"
#include "support/text.h"

// The JSON that JAX and TensorFlow 2 write has no categories. A process is `/host:CPU` or a device
// such as `/device:GPU:0`. A GPU's work is on its `Stream` rows and a TPU's on `XLA Ops`. The other
// rows of a device draw the same time again, by step, module or name scope.

namespace loopscope::inline formats {
namespace {

bool ClassifyXla(const Draft& draft) {
  static const RE2 kDevice(R"(/device:(GPU|TPU):\d+)");
  bool is_xla = false;
  for (SliceGroup& group : draft.groups) {
    const Process& process = draft.ProcessOf(group);
    Track& track = draft.TrackOf(group);
    std::string type;
    if (Contains(process.name, "/host:")) {
      is_xla = true;
      group = {.track = group.track, .category = group.category, .python_mark = '$'};
    } else if (RE2::PartialMatch(process.name, kDevice, &type) &&
               !Contains(process.name, "/stream:") && !process.name.ends_with(" Compute")) {
      is_xla = true;
      const bool is_work =
          type == "TPU" ? track.name == "XLA Ops"
                        : track.name.empty() || StartsWithAnyOf(track.name, {"Stream", "stream"});
      if (!is_work) {
        draft.PutBesideDevice(group, SliceKind::kRepeat);
        continue;
      }
      draft.PutOnDevice(group, SliceKind::kCompute, "XLA " + process.pid, {.type = type});
      // A loop or a call lies around the operators of its body.
      if (type == "TPU") track.kind = TrackKind::kMergedStreams;
    }
  }
  if (!is_xla) return false;
  // The reader of XPlane has named the producer already, and its files are whole.
  if (draft.source().producer.empty())
    NoteEventCap(draft.trace, "or open the .xplane.pb beside it, which has every event");
  draft.NameProducer("JAX or XLA");
  return true;
}

void LabelXlaDeviceWork(SliceLabel& label, std::string_view args) {
  const std::string category = MemberText(args, "hlo_category");
  if (ContainsAnyOf(category, {"all-reduce", "all-gather", "reduce-scatter", "all-to-all",
                               "collective", "send", "recv"})) {
    label.kind = SliceKind::kCommunication;
  } else if (Contains(category, "infeed") || Contains(category, "outfeed")) {
    label.kind = SliceKind::kWait;
  } else if (!MemberText(args, "memcpy_details").empty() || label.name.starts_with("Memcpy")) {
    label.kind = SliceKind::kCopy;
  } else if (!MemberText(args, "memset_details").empty() || label.name.starts_with("Memset")) {
    label.kind = SliceKind::kCopy;
    label.purpose = Purpose::kFilling;
  }
}

void LabelXlaHostWork(SliceLabel& label, std::string_view args) {
  if (label.kind == SliceKind::kPython) {
    if (StartsWithAnyOf(label.name, {"$builtins ", "$<"})) label.purpose = Purpose::kFramework;
    if (label.name.starts_with("$profiler.py:") && label.name.ends_with("_trace"))
      label.purpose = Purpose::kProfiling;
    if (label.name.starts_with("$compiler.py:")) label.purpose = Purpose::kCompiling;
    if (label.name.starts_with("$api.py:") &&
        ContainsAnyOf(label.name, {" block_until_ready", " try_to_block", " device_get"}))
      label.kind = SliceKind::kRuntime;
    if (label.name.starts_with("$api.py:") && label.name.ends_with(" block_until_ready"))
      label.purpose = Purpose::kSynchronising;
  } else if (!MemberText(args, "step_num").empty()) {
    label.kind = SliceKind::kAnnotation;
    label.purpose = Purpose::kStep;
  } else if (StartsWithAnyOf(label.name, {"backend_compile", "trace_to_jaxpr"})) {
    label.kind = SliceKind::kAnnotation;
    label.purpose = Purpose::kCompiling;
  } else if (label.name == "ThunkExecutor::Execute (wait for completion)") {
    // An operator's slice ends once its work is handed to the thread pool, which records none.
    label.kind = SliceKind::kAnnotation;
    label.purpose = Purpose::kCompiledRegion;
  } else if (label.name.starts_with("IteratorGetNext")) {
    label.kind = SliceKind::kAnnotation;
    label.purpose = Purpose::kDataLoading;
  } else if (!MemberText(args, "correlation_id").empty()) {
    label.kind = SliceKind::kRuntime;
    if (Contains(label.name, "GraphLaunch")) label.purpose = Purpose::kReplaying;
    if (Contains(label.name, "Synchronize")) label.purpose = Purpose::kSynchronising;
  } else if (MemberText(args, "hlo_op").empty() &&
             (Contains(label.name, "::") ||
              StartsWithAnyOf(label.name,
                              {"Pjit", "PjRt", "Wait for ", "ParseArguments", "end: "}))) {
    label.kind = SliceKind::kRuntime;
  }
}

void LabelXla(SliceLabel& label, SliceArgs& args) {
  if (!label.category.empty()) return;
  if (label.kind == SliceKind::kCompute) LabelXlaDeviceWork(label, args.Text(label.example));
  if (IsHostWork(label.kind)) LabelXlaHostWork(label, args.Text(label.example));
}

void DescribeXla(Trace& trace) {
  SliceArgs args(trace);
  std::vector<SliceId> previous(trace.tracks.size(), kNoSlice);
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (!IsDeviceWork(trace.Kind(slice)) || !trace.Category(slice).empty()) continue;
    const TrackId track = trace.slices.track[slice];
    const SliceId before = std::exchange(previous[track], slice);
    if (trace.tracks[track].kind == TrackKind::kMergedStreams) {
      if (before != kNoSlice && trace.slices.start[slice] < trace.End(before) &&
          trace.End(slice) <= trace.End(before))
        trace.slices.kind[before] = SliceKind::kRepeat;
      continue;
    }
    std::string name = args.Value(slice, "hlo_op");
    if (name.empty()) name = args.Value(slice, "tf_op");
    if (!name.empty()) trace.meaning.operators.push_back({slice, trace.strings.Intern(name)});
  }
}

}  // namespace

std::optional<int64_t> ReadXlaCopiedBytes(std::string_view args) {
  static const RE2 kSize(R"(\b(?:size|num_bytes):(\d+))");
  int64_t bytes = 0;
  const std::string details =
      MemberText(args, "memcpy_details") + MemberText(args, "memset_details");
  return RE2::PartialMatch(details, kSize, &bytes) ? std::optional(bytes) : std::nullopt;
}

const Dialect kXlaDialect{ClassifyXla, LabelXla, DescribeXla};

}  // namespace loopscope::inline formats
