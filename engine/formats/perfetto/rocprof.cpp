#include "formats/perfetto/rocprof.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope::inline formats {
namespace {

struct RocprofCategory {
  enum class Role : uint8_t { kWork, kCall, kRange };

  std::string_view written;
  std::string_view category;
  Role role;
};

constexpr auto kRocprofCategories = std::to_array<RocprofCategory>({
    {"kernel_dispatch", "kernel", RocprofCategory::Role::kWork},
    {"memory_copy", "gpu_memcpy", RocprofCategory::Role::kWork},
    {"hip_api", "hip_runtime", RocprofCategory::Role::kCall},
    {"hsa_api", "hsa_driver", RocprofCategory::Role::kCall},
    {"marker_api", "user_annotation", RocprofCategory::Role::kRange},
});

const RocprofCategory* RocprofCategoryOf(const TrackEvent& event) {
  if (event.type != TrackEvent::Type::kBegin || event.name.ends_with("HOST_TO_HOST"))
    return nullptr;
  const auto* found =
      std::ranges::find(kRocprofCategories, event.category, &RocprofCategory::written);
  return found != kRocprofCategories.end() ? found : nullptr;
}

// An agent is a CPU or a GPU. It is written as 2, "Agent-2", "GPU-2" or "COMPUTE AGENT [2] ...".
std::optional<int64_t> AgentIn(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  text.remove_prefix(std::min(text.find_first_of(kDigits), text.size()));
  return ParseInteger(text.substr(0, text.find_first_not_of(kDigits)));
}

// A copy is written on the track of the agent that receives it, which may be a CPU.
bool IsCpuTrack(std::string_view title) { return title.ends_with("(CPU)"); }

}  // namespace

bool RocprofEvents::NeedsArgs(const TrackEvent& event) {
  const RocprofCategory* known = RocprofCategoryOf(event);
  return known != nullptr && known->role == RocprofCategory::Role::kWork;
}

// A call and its work share a flow and an argument. The flow is not drawn as it is, because it
// would lead from each kernel of a graph to the next, and not from the launch to each.
std::vector<uint64_t> RocprofEvents::LaunchKeys(const TrackEvent& event, uint64_t uuid) const {
  std::vector<uint64_t> keys;
  if (!builder_.wants_all()) return keys;
  for (const std::vector<uint64_t>* flows : {&event.flows, &event.ending_flows}) {
    for (const uint64_t flow : *flows) keys.push_back(tracks_.LaunchKey("flow", flow));
  }
  if (const std::optional<int64_t> correlation = IntegerArg(event.args, "corr_id"))
    keys.push_back(tracks_.LaunchKey(tracks_.PidOf(uuid), *correlation));
  return keys;
}

void RocprofEvents::BeginWork(const TrackEvent& event, uint64_t uuid, int64_t time,
                              std::string_view category) {
  const char* key = "agent";
  if (category == "gpu_memcpy") {
    const bool is_to_host = event.name.ends_with("TO_HOST") || IsCpuTrack(tracks_.NameOf(uuid));
    key = is_to_host ? "src_agent" : "dst_agent";
  }
  std::optional<int64_t> agent;
  if (event.args.contains(key)) agent = AgentIn(ValueText(event.args[key]));
  const auto [queue, is_new] = queues_.try_emplace({uuid, agent});
  if (is_new) queue->second = tracks_.Unplaced(fmt::format("work {}", queues_.size()));

  OpenWork work{{queue->second, time, 0, "", category}, std::string(event.name)};
  work.slice.flags = slice_flag::kOnDevice;
  if (builder_.wants_all() && !event.args.empty()) {
    Json args = event.args;
    if (const std::optional<int64_t> bytes = IntegerArg(args, "copy_bytes")) args["bytes"] = *bytes;
    work.slice.args = builder_.AddArgs(JsonText(args));
  }
  if (const std::vector<uint64_t> keys = LaunchKeys(event, uuid); !keys.empty())
    work.launch = keys.front();
  open_[uuid].push_back(std::move(work));
}

void RocprofEvents::AddWork(OpenWork work) {
  work.slice.name = work.name;
  const SliceId slice = builder_.Add(work.slice);
  if (work.launch) builder_.linker().AddWork(*work.launch, slice);
}

bool RocprofEvents::Add(const TrackEvent& event, uint64_t uuid, int64_t time) {
  if (event.type == TrackEvent::Type::kEnd) {
    const auto open = open_.find(uuid);
    if (open == open_.end() || open->second.empty()) return false;
    TraceBuilder::Slice& slice = open->second.back().slice;
    if (__builtin_sub_overflow(time, slice.start, &slice.duration)) slice.duration = kNoTime;
    AddWork(std::move(open->second.back()));
    open->second.pop_back();
    return true;
  }
  const RocprofCategory* known = RocprofCategoryOf(event);
  if (known == nullptr) return false;
  if (known->role == RocprofCategory::Role::kWork) {
    BeginWork(event, uuid, time, known->category);
    return true;
  }
  TraceBuilder::Slice slice{tracks_.SlicesOf(uuid), time, 0, event.name, known->category};
  if (!event.args.empty()) slice.args = builder_.AddArgs(JsonText(event.args));
  const SliceId id = builder_.Begin(builder_.GroupOf(slice.track), slice);
  if (known->role == RocprofCategory::Role::kCall) {
    for (const uint64_t key : LaunchKeys(event, uuid)) builder_.linker().AddLaunch(key, id);
  }
  return true;
}

void RocprofEvents::Finish() {
  for (auto& [uuid, unfinished] : open_) {
    for (OpenWork& work : unfinished) {
      work.slice.flags |= slice_flag::kUnfinished;
      AddWork(std::move(work));
    }
  }
  const auto gpu_of = [&](uint64_t uuid, std::optional<int64_t> agent) {
    const std::string_view title = tracks_.NameOf(uuid);
    const bool names_gpu =
        (title.starts_with("COMPUTE ") || title.starts_with("COPY to ")) && !IsCpuTrack(title);
    return agent || !names_gpu ? agent : AgentIn(title);
  };
  std::set<int64_t> gpus;
  std::set<std::string> processes;
  for (const auto& [key, track] : queues_) {
    if (const std::optional<int64_t> gpu = gpu_of(key.first, key.second)) gpus.insert(*gpu);
    processes.insert(tracks_.PidOf(key.first));
  }
  for (const auto& [key, track] : queues_) {
    const auto& [uuid, agent] = key;
    std::string name(tracks_.NameOf(uuid));
    while (name.ends_with(' ')) name.pop_back();
    if (name.empty()) name = fmt::format("queue {}", uuid);
    if (processes.size() > 1) name += fmt::format(" (process {})", tracks_.PidOf(uuid));
    // Work that names no GPU goes to the first.
    const int64_t gpu = gpu_of(uuid, agent).value_or(gpus.empty() ? 0 : *gpus.begin());
    builder_.JoinTracks(track, tracks_.GpuQueue(gpu, name));
  }
}

}  // namespace loopscope::inline formats
