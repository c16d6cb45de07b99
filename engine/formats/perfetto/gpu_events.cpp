#include "formats/perfetto/gpu_events.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/protobuf_fields.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

std::string_view EntryOf(const InternedStrings::Table& table, std::optional<uint64_t> id) {
  const auto found = id ? table.find(*id) : table.end();
  return found == table.end() ? "" : std::string_view(found->second);
}

struct StageKind {
  std::string_view category;
  bool is_work = false;
};

// The schema leaves the names of stages to each producer.
StageKind KindOfStage(std::string_view stage) {
  if (stage == "Annotation") return {"gpu_user_annotation"};
  if (stage == "EventRecord") return {"graph_event_node"};
  if (stage == "HostNode") return {"graph_host_node"};
  const std::string name = Lowered(stage);
  const auto has = [&](std::string_view word) { return name.find(word) != name.npos; };
  if (has("memcpy") || has("copy") || has("transfer")) return {"gpu_memcpy", true};
  if (has("memset") || has("memoryset") || has("memory set")) return {"gpu_memset", true};
  return {"kernel", true};
}

// The schema has only strings here. A process group called "0" stays a name.
void AddExtraData(std::string_view entry, Json& args) {
  const std::string key(FindBytes(entry, 1));
  const std::string_view text = FindBytes(entry, 2);
  const std::optional<int64_t> number = ParseInteger(text);
  const bool is_number =
      number && std::to_string(*number) == text && !Lowered(key).ends_with("name");
  args[key] = is_number ? Json(*number) : Json(text);
}

void AddComputeArg(std::string_view message, const InternedStrings& strings, Json& args) {
  std::string_view key;
  Json value;
  for (protozero::pbf_reader field = MessageIn(message); field.next();) {
    switch (field.tag_and_type()) {
      case Varint(1):
        key = EntryOf(strings.compute_arg_names, field.get_uint64());
        break;
      case Bytes(2):
        key = GetBytes(field);
        break;
      case Varint(3):
        value = field.get_int64();
        break;
      case Varint(4):
        value = field.get_uint64();
        break;
      case Fixed64(5):
        value = field.get_double();
        break;
      case Bytes(6):
        value = GetBytes(field);
        break;
      case Varint(7):
        value = EntryOf(strings.annotation_strings, field.get_uint64());
        break;
      default:
        field.skip();
    }
  }
  args[std::string(key)] = std::move(value);
}

void AddLaunchSizes(std::string_view launch, const InternedStrings& strings, Json& args) {
  for (const auto& [key, field] : {std::pair("grid", 1U), std::pair("block", 2U)}) {
    const std::string_view size = FindBytes(launch, field);
    if (size.empty()) continue;
    const auto axis = [size](uint32_t number) { return FindVarint(size, number).value_or(1); };
    args[key] = {axis(1), axis(2), axis(3)};
  }
  ForEachBytes(launch, 3, [&](std::string_view arg) { AddComputeArg(arg, strings, args); });
}

void ReadCounterNames(std::string_view descriptor, InternedStrings::Table& names) {
  ForEachBytes(descriptor, 1, [&](std::string_view counter) {
    names[FindVarint(counter, 1).value_or(0)] = FindBytes(counter, 2);
  });
}

double GpuCounterValue(std::string_view sample) {
  if (const std::optional<uint64_t> whole = FindVarint(sample, 2))
    return static_cast<double>(static_cast<int64_t>(*whole));
  protozero::pbf_reader field = MessageIn(sample);
  return field.next(3, protozero::pbf_wire_type::fixed64) ? field.get_double() : NAN;
}

}  // namespace

// Perfetto's `GpuRenderStageEvent` message.
struct PerfettoGpuEvents::Stage {
  std::optional<uint64_t> id, duration;
  std::optional<uint64_t> interned_queue, interned_stage, listed_queue, listed_stage;
  int32_t gpu = 0;
  std::string_view name, kernel, specifications;
  std::vector<uint64_t> waits;
  Json args = Json::object();

  Stage(std::string_view message, const InternedStrings& strings, bool with_args) {
    for (protozero::pbf_reader field = MessageIn(message); field.next();) {
      switch (field.tag_and_type()) {
        case Varint(1):
          id = field.get_uint64();
          break;
        case Varint(2):
          duration = field.get_uint64();
          break;
        case Varint(3):
          listed_queue = field.get_uint64();
          break;
        case Varint(4):
          listed_stage = field.get_uint64();
          break;
        case Bytes(6):
          if (const std::string_view entry = GetBytes(field); with_args) AddExtraData(entry, args);
          break;
        case Bytes(7):
          specifications = GetBytes(field);
          break;
        case Varint(11):
          gpu = field.get_int32();
          break;
        case Varint(13):
          interned_queue = field.get_uint64();
          break;
        case Varint(14):
          interned_stage = field.get_uint64();
          break;
        case Bytes(17):
          name = GetBytes(field);
          break;
        case Varint(18):
        case Bytes(18):
          GetRepeated(field, false, waits);
          break;
        case Varint(19):
          kernel = EntryOf(strings.compute_kernels, field.get_uint64());
          break;
        case Varint(20):
          name = EntryOf(strings.names, field.get_uint64());
          break;
        case Bytes(21):
          if (const std::string_view launch = GetBytes(field); with_args)
            AddLaunchSizes(launch, strings, args);
          break;
        default:
          field.skip();
      }
    }
  }
};

void PerfettoGpuEvents::ReadSpecifications(std::string_view message) {
  for (const auto& [field, table] :
       {std::pair(2U, &listed_queues_), std::pair(3U, &listed_stages_)}) {
    InternedStrings::Table names;
    ForEachBytes(message, field,
                 [&](std::string_view entry) { names.emplace(names.size(), FindBytes(entry, 1)); });
    if (!names.empty()) *table = std::move(names);
  }
}

void PerfettoGpuEvents::ReadStage(std::string_view message, int64_t time,
                                  const InternedStrings& strings) {
  Stage stage(message, strings, builder_.wants_all());
  if (!stage.specifications.empty()) ReadSpecifications(stage.specifications);
  if (!stage.id && !stage.duration) return;

  const std::string_view stage_name =
      stage.interned_stage ? EntryOf(strings.gpu_specifications, stage.interned_stage)
                           : EntryOf(listed_stages_, stage.listed_stage);
  const std::string_view queue_name =
      stage.interned_queue ? EntryOf(strings.gpu_specifications, stage.interned_queue)
                           : EntryOf(listed_queues_, stage.listed_queue);
  const uint64_t queue = stage.interned_queue.value_or(stage.listed_queue.value_or(0));
  const std::string_view full_name = FindBytes(stage.kernel, 3);
  std::string_view name = stage.name;
  for (const std::string_view other :
       {full_name, FindBytes(stage.kernel, 2), stage_name, std::string_view("GPU work")}) {
    if (name.empty()) name = other;
  }
  if (builder_.wants_all() && !full_name.empty() && full_name != name)
    stage.args["demangledName"] = full_name;

  // An event without a duration is a point in time.
  const StageKind kind = stage.duration ? KindOfStage(stage_name) : StageKind{"gpu_mark"};
  TraceBuilder::Slice slice{
      tracks_.GpuQueue(
          stage.gpu, queue_name.empty() ? fmt::format("queue {}", queue) : std::string(queue_name)),
      time, static_cast<int64_t>(stage.duration.value_or(0)), name, kind.category};
  if (kind.is_work) slice.flags = slice_flag::kOnDevice;
  if (!stage.duration) slice.flags = slice_flag::kInstant;
  if (!stage.args.empty()) slice.args = builder_.AddArgs(JsonText(stage.args));
  const SliceId id = builder_.Add(slice);
  if (!kind.is_work || !builder_.wants_all()) return;
  work_.push_back({id, stage.id, IntegerArg(stage.args, "correlation")});
  for (const uint64_t earlier : stage.waits) waits_.emplace_back(earlier, id);
}

void PerfettoGpuEvents::ReadCounters(std::string_view message, int64_t time,
                                     const InternedStrings& strings) {
  ReadCounterNames(FindBytes(message, 1), counter_names_);
  const std::string_view interned =
      EntryOf(strings.gpu_counter_descriptors, FindVarint(message, 4));
  InternedStrings::Table interned_names;
  ReadCounterNames(FindBytes(interned, 2), interned_names);
  const uint64_t gpu = FindVarint(interned, 3).value_or(FindVarint(message, 3).value_or(0));
  const std::string pid = tracks_.GpuPid(static_cast<int32_t>(gpu));
  ForEachBytes(message, 2, [&](std::string_view sample) {
    const uint64_t id = FindVarint(sample, 1).value_or(0);
    std::string name(EntryOf(interned.empty() ? counter_names_ : interned_names, id));
    if (name.empty()) name = fmt::format("Counter {}", id);
    builder_.AddSample(builder_.CounterOf(pid, name), time, GpuCounterValue(sample));
  });
}

void PerfettoGpuEvents::AddHostSlice(const TrackEvent& event, SliceId slice) {
  if (!builder_.wants_all()) return;
  for (const uint64_t stage : event.submitted_stages) {
    submitted_.insert(stage);
    builder_.linker().AddLaunch(tracks_.LaunchKey("stage", stage), slice);
  }
  if (!event.category.ends_with("_runtime") && !event.category.ends_with("_driver")) return;
  if (const std::optional<int64_t> correlation = IntegerArg(event.args, "correlation"))
    builder_.linker().AddLaunch(tracks_.LaunchKey("correlation", *correlation), slice);
}

void PerfettoGpuEvents::Finish() {
  Linker& linker = builder_.linker();
  std::unordered_map<uint64_t, SliceId> by_id;
  for (const Work& work : work_) {
    if (work.id && !waits_.empty()) by_id[*work.id] = work.slice;
    // The launch of a graph may list only its first nodes, but all have its correlation.
    if (work.id && submitted_.contains(*work.id)) {
      linker.AddWork(tracks_.LaunchKey("stage", *work.id), work.slice);
    } else if (work.correlation) {
      linker.AddWork(tracks_.LaunchKey("correlation", *work.correlation), work.slice);
    }
  }
  for (const auto& [earlier, slice] : waits_) {
    const auto found = by_id.find(earlier);
    if (found != by_id.end() && found->second != slice) linker.AddLink({found->second, slice});
  }
}

}  // namespace loopscope::inline formats
