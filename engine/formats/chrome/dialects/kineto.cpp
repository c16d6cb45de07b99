#include <map>

#include "formats/chrome/dialects/dialect.h"
#include "support/json_scanner.h"
#include "support/text.h"

// Kineto is the library that records PyTorch's traces. The readers of Nsight Systems and of
// Perfetto's GPU events use its categories too.

namespace loopscope::inline formats {
namespace {

void ClassifyKinetoGroup(const Draft& draft, SliceGroup& group) {
  using enum SliceKind;
  const std::string_view category = group.category;
  if (IsAnyOf(category, {"kernel", "Kernel", "gpu_graph"})) {
    group.kind = kCompute;
    group.is_on_device = true;
  } else if (IsAnyOf(category, {"gpu_memcpy", "gpu_memset", "Memcpy", "Memset"})) {
    group.kind = kCopy;
    group.is_on_device = true;
  } else if (category == "mtia_ccp_events") {
    draft.PutOnDevice(group, kCompute, "MTIA " + draft.ProcessOf(group).pid,
                      {.type = "MTIA", .records_launches = false});
  } else if (category == "gpu_user_annotation") {
    draft.PutBesideDevice(group, kRepeat);
  } else if (IsAnyOf(category, {"cuda_sync", "xpu_sync", "cuda_event", "graph_event_node"})) {
    draft.PutBesideDevice(group, kWait);
  } else if (IsAnyOf(category, {"cuda_profiler_range", "graph_host_node"})) {
    draft.PutBesideDevice(group, kNoWork);
  } else if (category == "Trace") {
    group.kind = kNoWork;
  } else if (category == "overhead") {
    group.kind = kOverhead;
  } else if (IsAnyOf(category, {"os_runtime", "os_runtime_call"})) {
    group.kind = kWait;
  } else if (category == "user_annotation") {
    group.kind = kAnnotation;
  } else if (category == "python_function") {
    group.kind = kPython;
  } else if (category == "Runtime" || category.ends_with("_runtime") ||
             category.ends_with("_driver")) {
    group.kind = kRuntime;
  }
}

Json MetadataOf(const Source& source, const std::string& key) {
  const auto found = source.metadata.find(key);
  return found != source.metadata.end() ? Json::parse(found->second, nullptr, false) : Json();
}

void ReadRankAndHost(Source& source) {
  const Json info = MetadataOf(source, "distributedInfo");
  if (info.contains("rank")) source.rank = ParseInteger(ValueText(info["rank"]));
  if (info.contains("world_size")) source.world_size = ParseInteger(ValueText(info["world_size"]));
  if (const Json host = MetadataOf(source, "host_name"); host.is_string()) source.host = host;
}

bool ClassifyKineto(const Draft& draft) {
  for (SliceGroup& group : draft.groups) ClassifyKinetoGroup(draft, group);
  ReadRankAndHost(draft.source());
  return true;
}

// CUDA, HIP and Ascend's runtime name their calls alike.
Purpose PurposeOfRuntimeCall(std::string_view name) {
  using enum Purpose;
  if (Contains(name, "GraphLaunch")) return kReplaying;
  if (ContainsAnyOf(name, {"LaunchKernel", "LaunchCooperativeKernel"})) return kLaunching;
  if (Contains(name, "BeginCapture")) return kBeginningCapture;
  if (Contains(name, "EndCapture")) return kEndingCapture;
  if (Contains(name, "Synchronize")) return kSynchronising;
  if (ContainsAnyOf(name, {"EventQuery", "StreamQuery"})) return kPolling;
  if (Contains(name, "EventRecord")) return kRecordingEvent;
  if (Contains(name, "StreamWaitEvent")) return kQueueingWait;
  if (Contains(name, "Memcpy")) return kCopying;
  if (Contains(name, "Memset")) return kFilling;
  return ContainsAnyOf(name, {"Malloc", "Free", "HostAlloc", "MemAlloc"}) ? kAllocating : kNone;
}

void LabelKineto(SliceLabel& label, SliceArgs& /*args*/) {
  if (label.kind == SliceKind::kRuntime) {
    label.purpose = PurposeOfRuntimeCall(label.name);
  } else if (label.kind == SliceKind::kOverhead) {
    // CUPTI also files under overhead some costs that the program has without a profiler.
    if (!ContainsAnyOf(label.name, {"Loading", "Command Buffer Full"}))
      label.purpose = Purpose::kProfiling;
  } else if (IsAnyOf(label.category, {"gpu_memset", "Memset"})) {
    label.purpose = Purpose::kFilling;
  } else if (label.kind == SliceKind::kCopy && Contains(label.name, "DtoD")) {
    label.purpose = Purpose::kCopyingWithinDevice;
  } else if (label.kind == SliceKind::kCopy && Contains(label.name, "HtoD")) {
    label.purpose = Purpose::kCopyingToDevice;
  } else if (label.category == "mtia_ccp_events") {
    if (label.name == "dma_request") label.kind = SliceKind::kCopy;
    if (label.name.starts_with("event_")) label.kind = SliceKind::kWait;
  }
}

void DescribeDevice(const Source& source, const Process& process, TraceDevice& described) {
  const std::optional<int64_t> id =
      ParseInteger(std::string_view(process.pid).substr(process.pid.find_last_of(' ') + 1));
  std::map<std::string, Json> models;
  for (const char* key : {"deviceProperties", "computeProperties"}) {
    for (const Json& device : MetadataOf(source, key)) {
      if (!device.contains("name") || !device["name"].is_string()) continue;
      const bool is_own = id && device.contains("id") && device["id"] == *id;
      if (is_own) models.clear();
      models.emplace(device["name"].get<std::string>(), device);
      if (is_own) break;
    }
  }
  // ROCm numbers its kernels' devices after the processors, and their properties from 0.
  if (models.size() != 1) return;
  const auto& [model, properties] = *models.begin();
  described.model = model;
  if (properties.contains("numSms"))
    described.multiprocessors = ParseInteger(ValueText(properties["numSms"]));
}

// A step that is open when the recording stops is closed when the file is written. If that is much
// later, nearly all of the step is time in which nothing was recorded.
void DropStepsLeftOpen(Trace& trace) {
  constexpr int64_t kLongAfterNanos = 100'000'000;
  std::optional<int64_t> stop;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Kind(slice) == SliceKind::kNoWork &&
        trace.Name(slice).starts_with("PyTorch Profiler"))
      stop = std::max(stop.value_or(trace.End(slice)), trace.End(slice));
    if (!stop || !trace.MarksStep(slice) || trace.slices.start[slice] > *stop) continue;
    if (trace.End(slice) - *stop >
        std::max(kLongAfterNanos, 10 * (*stop - trace.slices.start[slice])))
      trace.slices.kind[slice] = SliceKind::kNoWork;
  }
}

void DescribeKineto(Trace& trace) {
  DropStepsLeftOpen(trace);
  std::vector<bool> is_named(trace.meaning.devices.size());
  for (const Track& track : trace.tracks) {
    if (!track.device || is_named[*track.device]) continue;
    is_named[*track.device] = true;
    DescribeDevice(trace.sources[0], trace.processes[track.process],
                   trace.meaning.devices[*track.device]);
  }
  DescribeKinetoWaits(trace);
}

}  // namespace

std::optional<int64_t> ReadKinetoCopiedBytes(std::string_view args) {
  return ParseInteger(MemberText(args, "bytes"));
}

std::optional<int64_t> ReadKinetoGraphNode(std::string_view args) {
  const std::optional<int64_t> node = ParseInteger(MemberText(args, "graph node id"));
  return node ? node : ParseInteger(MemberText(args, "graphNodeId"));
}

// Only ROCm's runtime says which kernel a call launches.
std::string ReadKinetoLaunchedKernel(std::string_view args) { return MemberText(args, "kernel"); }

const Dialect kKinetoDialect{ClassifyKineto, LabelKineto, DescribeKineto};

}  // namespace loopscope::inline formats
