#include "formats/rocprof/records.h"

#include "support/text.h"

namespace loopscope::inline formats {
namespace {

std::string_view CategoryOfRocprofDomain(std::string_view domain) {
  const auto has = [domain](std::string_view upper, std::string_view lower) {
    return domain.find(upper) != domain.npos || domain.find(lower) != domain.npos;
  };
  // The lower case is rocprof-sys's, which writes the same database.
  if (has("HIP_", "hip_")) return "hip_runtime";
  if (has("HSA_", "hsa_")) return "hsa_driver";
  if (has("MARKER_", "marker_")) return "user_annotation";
  return has("RCCL_", "rccl_") ? "rccl_runtime" : domain;
}

}  // namespace

RocprofRecords::RocprofRecords(TraceBuilder& builder) : builder_(builder) {
  builder.source().producer = "rocprofv3";
}

void RocprofRecords::DescribeGpu(int64_t agent, int64_t index, std::string_view model) {
  constexpr size_t kMaxGpus = 1024;
  gpu_of_agent_[agent] = index;
  if (devices_.size() == kMaxGpus || model.empty()) return;
  devices_.push_back({{"id", index}, {"name", model}});
  builder_.source().metadata["deviceProperties"] = JsonText(devices_);
}

// One stream may run on several queues, and a file without HIP's calls puts all work on stream 0.
// Only work that shares both is sure to run in order.
TrackId RocprofRecords::QueueOf(int64_t agent, const RocprofRecord& record, int64_t queue,
                                std::string_view title) {
  const auto [known, is_new] = queues_.try_emplace({agent, record.process, record.stream, queue});
  if (!is_new) return known->second;
  const auto gpu = gpu_of_agent_.find(agent);
  const std::string device = gpu != gpu_of_agent_.end() ? fmt::format("GPU {}", gpu->second)
                                                        : fmt::format("GPU agent {}", agent);
  const std::string name = fmt::format("stream {}, {}", record.stream, title);
  known->second = builder_.TrackOf(device, fmt::format("{} {}", record.process, name));
  builder_.track(known->second).name = name;
  builder_.track(known->second).sort_index = record.stream;
  builder_.ProcessOf(device).label = device;
  builder_.ProcessOf(device).sort_index = gpu != gpu_of_agent_.end() ? gpu->second : agent;
  return known->second;
}

SliceId RocprofRecords::Add(const RocprofRecord& record, TraceBuilder::Slice slice) {
  slice.start = record.start;
  if (__builtin_sub_overflow(record.end, record.start, &slice.duration)) slice.duration = kNoTime;
  const bool is_linked = record.correlation != 0 && slice.category != "user_annotation";
  if (builder_.wants_all() && is_linked) args_.Add("corr_id", record.correlation);
  if (!args_.empty()) slice.args = builder_.AddArgs(args_.Close());
  args_.Clear();
  const SliceId id = builder_.Add(slice);
  if (is_linked)
    builder_.linker().AddCorrelated(
        (static_cast<uint64_t>(record.process) << 40) + static_cast<uint64_t>(record.correlation),
        id);
  return id;
}

void RocprofRecords::AddTriple(std::string_view key, const std::array<int64_t, 3>& numbers) {
  if (numbers[0] > 0)
    args_.AddJson(key, fmt::format("[{},{},{}]", numbers[0], numbers[1], numbers[2]));
}

void RocprofRecords::AddDispatch(const RocprofRecord& record, std::string_view kernel,
                                 const RocprofDispatch& dispatch) {
  if (builder_.wants_all()) {
    // AMD counts a grid in work-items, and everyone else in blocks.
    std::array<int64_t, 3> blocks{};
    for (size_t axis = 0; axis < blocks.size(); ++axis) {
      if (dispatch.workgroup[axis] > 0 && dispatch.work_items[axis] > 0)
        blocks[axis] = (dispatch.work_items[axis] - 1) / dispatch.workgroup[axis] + 1;
    }
    AddTriple("grid", blocks);
    AddTriple("block", dispatch.workgroup);
  }
  const auto known = queues_.find({dispatch.agent, record.process, record.stream, dispatch.queue});
  const TrackId track = known != queues_.end() ? known->second
                                               : QueueOf(dispatch.agent, record, dispatch.queue,
                                                         fmt::format("queue {}", dispatch.queue));
  Add(record,
      {.track = track, .name = kernel, .category = "kernel", .flags = slice_flag::kOnDevice});
}

void RocprofRecords::AddCopy(const RocprofRecord& record, std::string_view direction,
                             const RocprofCopy& copy) {
  constexpr auto kDirections = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"HOST_TO_DEVICE", "Memcpy HtoD"},
       {"DEVICE_TO_HOST", "Memcpy DtoH"},
       {"DEVICE_TO_DEVICE", "Memcpy DtoD"}});
  const auto* known = std::ranges::find_if(
      kDirections, [&](const auto& one) { return direction.ends_with(one.first); });
  if (known == kDirections.end())
    return builder_.Note(ProblemKind::kSkippedEvents, 1, "copies that involve no GPU");
  if (copy.bytes && builder_.wants_all()) args_.Add("bytes", *copy.bytes);
  // Copies run on engines of their own, and each direction gets a queue below the real ones.
  const TrackId track = QueueOf(direction.ends_with("TO_HOST") ? copy.source : copy.destination,
                                record, kDirections.begin() - known - 1, known->second);
  Add(record, {.track = track,
               .name = known->second,
               .category = "gpu_memcpy",
               .flags = slice_flag::kOnDevice});
}

void RocprofRecords::AddCall(const RocprofRecord& record, std::string_view domain,
                             std::string_view name) {
  const auto [thread, is_new] = threads_.try_emplace({record.process, record.thread});
  if (is_new)
    thread->second = builder_.TrackOf(record.process != 0 ? std::to_string(record.process) : "host",
                                      std::to_string(record.thread));
  const std::string_view category = CategoryOfRocprofDomain(domain);
  const bool is_mark = category == "user_annotation" && record.start == record.end;
  Add(record, {.track = thread->second,
               .name = name,
               .category = category,
               .flags = is_mark ? slice_flag::kInstant : uint8_t{0}});
}

}  // namespace loopscope::inline formats
