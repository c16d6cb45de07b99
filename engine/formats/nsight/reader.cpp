#include "formats/nsight/reader.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>

#include "formats/nsight/diagnostics.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

// A global id has a thread in its lowest bits, then a process, and then a machine.
constexpr int kIdBits = 24;
constexpr int64_t kIdMask = (int64_t{1} << kIdBits) - 1;

struct EventTable {
  std::string_view name;
  std::string_view category;
};

constexpr auto kDeviceTables = std::to_array<EventTable>({
    {"CUPTI_ACTIVITY_KIND_KERNEL", "kernel"},
    {"CUPTI_ACTIVITY_KIND_MEMCPY", "gpu_memcpy"},
    {"CUPTI_ACTIVITY_KIND_MEMSET", "gpu_memset"},
    {"CUPTI_ACTIVITY_KIND_GRAPH_TRACE", "gpu_graph"},
    {"CUPTI_ACTIVITY_KIND_SYNCHRONIZATION", "cuda_sync"},
});
// Any other table with a start, an end, a thread and a name is read too, under its own name.
constexpr auto kHostTables = std::to_array<EventTable>({
    {"CUPTI_ACTIVITY_KIND_RUNTIME", "cuda_runtime"},
    {"CUPTI_ACTIVITY_KIND_DRIVER", "cuda_driver"},
    {"CUPTI_ACTIVITY_KIND_OVERHEAD", "overhead"},
    {"PROFILER_OVERHEAD", "overhead"},
    {"OSRT_API", "os_runtime_call"},
    {"NVTX_EVENTS", "user_annotation"},
});
// Nsight records these unasked, and they hold no work, so a trace is whole without them.
constexpr auto kRoutineTables = std::to_array<std::string_view>(
    {"SCHED_EVENTS", "COMPOSITE_EVENTS", "CUPTI_ACTIVITY_KIND_CUDA_EVENT", "CUDA_GRAPH_EVENTS",
     "CUDA_GRAPH_NODE_EVENTS"});
constexpr const char* kDiagnosticsTable = "DIAGNOSTIC_EVENT";
// Columns that a slice shows in another way, or that would only repeat a long name.
constexpr auto kShownColumns = std::to_array<std::string_view>(
    {"start", "end", "globalTid", "globalPid", "nameId", "text", "textId", "shortName",
     "mangledName", "eventClass", "gridY", "gridZ", "blockY", "blockZ"});

using Labels = std::unordered_map<int64_t, std::string>;

std::string LabelOf(const Labels& labels, std::optional<int64_t> id, std::string_view otherwise) {
  const auto found = labels.find(id.value_or(-1));
  return found != labels.end() ? found->second : std::string(otherwise);
}

std::string CopyName(std::optional<int64_t> kind) {
  const Labels directions{{1, "HtoD"},  {2, "DtoH"},          {8, "DtoD"},         {9, "HtoH"},
                          {10, "PtoP"}, {11, "HtoD unified"}, {12, "DtoH unified"}};
  return "Memcpy " + LabelOf(directions, kind, "other");
}

class NsightReader {
 public:
  NsightReader(Database& database, TraceBuilder& builder, const Progress& progress)
      : database_(database), builder_(builder), progress_(progress), tables_(database.Tables()) {}

  void Read() {
    builder_.source().producer = "Nsight Systems";
    ReadLabels("StringIds", "value", strings_);
    ReadLabels("ENUM_CUPTI_SYNC_TYPE", "label", sync_types_);
    ReadLabels("ENUM_CUDA_MEM_KIND", "label", memory_kinds_);
    ReadDevices();
    for (const std::string& table : tables_) {
      if (table != kDiagnosticsTable) ReadEvents(table);
      ++tables_done_;
    }
    ReadNames();
    ReadSession();
    ReadDiagnostics();
    if (!left_out_.empty()) builder_.source().metadata["tables_left_out"] = JsonText(left_out_);
    builder_.Note(ProblemKind::kUnreadTables, std::ssize(unread_),
                  fmt::format("{}", fmt::join(unread_, "; ")));
  }

 private:
  // `visit` may return false to stop.
  void ForEachRow(const std::string& table, const std::function<bool(const Statement&)>& visit) {
    constexpr int64_t kRowsPerReport = 16384;
    if (std::ranges::find(tables_, table) == tables_.end()) return;
    const std::optional<std::string> damage = database_.Salvage(table, [&](const Statement& row) {
      if (++rows_ % kRowsPerReport == 0)
        progress_.Report({.done = tables_done_, .total = std::ssize(tables_)});
      return visit(row);
    });
    if (damage) unread_.insert(fmt::format("{}: {}", table, *damage));
  }

  void ReadLabels(const std::string& table, std::string_view column, Labels& labels) {
    ForEachRow(table, [&](const Statement& row) {
      labels[row.Integer("id").value_or(0)] = row.Text(column);
      return true;
    });
  }

  void ReadEvents(const std::string& table) {
    const auto* device = std::ranges::find(kDeviceTables, table, &EventTable::name);
    const auto* host = std::ranges::find(kHostTables, table, &EventTable::name);
    ForEachRow(table, [&](const Statement& row) {
      if (!row.Has("start") && !row.Has("timestamp")) return false;  // It holds no events.
      const bool has_spans = row.Has("start") && row.Has("end");
      if (has_spans && device != kDeviceTables.end()) {
        AddDeviceRow(row, device->category);
      } else if (has_spans && row.Has("globalTid") &&
                 (row.Has("nameId") || row.Has("textId") || row.Has("text"))) {
        AddHostRow(row, host != kHostTables.end() ? host->category : table);
      } else {
        left_out_.push_back(table);
        if (std::ranges::count(kRoutineTables, table) == 0) unread_.insert(table);
        return false;
      }
      return true;
    });
  }

  std::string String(const Statement& row, std::string_view column) const {
    const std::optional<int64_t> id = row.Integer(column);
    return LabelOf(strings_, id, id ? fmt::format("string {}", *id) : "");
  }

  ArgsId ArgsOf(const Statement& row) {
    if (!builder_.wants_all()) return kNoArgs;
    Json args = Json::object();
    for (int i = 0; const std::string& column : row.columns()) {
      Json value = row.Value(i++);
      if (value.is_null() || std::ranges::find(kShownColumns, column) != kShownColumns.end())
        continue;
      if (column == "gridX" || column == "blockX") {
        const std::string key = column.substr(0, column.size() - 1);
        args[key] = {value, row.Integer(key + "Y").value_or(1), row.Integer(key + "Z").value_or(1)};
      } else if (column == "demangledName" || column == "jsonTextId") {
        args[column] = String(row, column);
      } else if (column == "srcKind" || column == "dstKind" || column == "memKind") {
        args[column] = LabelOf(memory_kinds_, row.Integer(column), JsonText(value));
      } else {
        args[column] = std::move(value);
      }
    }
    return args.empty() ? kNoArgs : builder_.AddArgs(JsonText(args));
  }

  SliceId Add(const Statement& row, TrackId track, std::string_view name, std::string_view category,
              uint8_t flags) {
    const std::optional<int64_t> start = row.Integer("start");
    const std::optional<int64_t> end = row.Integer("end");
    int64_t duration = 0;
    if ((flags & slice_flag::kInstant) == 0 && start) {
      if (!end) flags |= slice_flag::kUnfinished;
      if (end && __builtin_sub_overflow(*end, *start, &duration)) duration = kNoTime;
    }
    return builder_.Add(
        {track, start.value_or(kNoTime), duration, name, category, kNoFrame, ArgsOf(row), flags});
  }

  // Each process counts its correlations from the start.
  static uint64_t LaunchKey(int64_t global_id, int64_t correlation) {
    return (static_cast<uint64_t>(global_id) >> kIdBits << 32) + static_cast<uint64_t>(correlation);
  }
  static int64_t ProcessIn(int64_t global_id) { return global_id >> kIdBits & kIdMask; }
  static std::string PidOf(int64_t global_id) { return std::to_string(ProcessIn(global_id)); }
  TrackId ThreadOf(int64_t global_id) {
    return builder_.TrackOf(PidOf(global_id), std::to_string(global_id & kIdMask));
  }

  TrackId ConcurrentTrack(int64_t global_id, std::string_view name) {
    const TrackId track =
        builder_.TrackOf(PidOf(global_id), fmt::format("{}{}", Track::kConcurrent, name));
    builder_.track(track).name = name;
    return track;
  }

  void AddHostRow(const Statement& row, std::string_view category) {
    const int64_t thread = row.Integer("globalTid").value_or(0);
    std::string name(row.Text("text"));
    if (name.empty()) name = String(row, row.Has("nameId") ? "nameId" : "textId");
    enum NvtxType : uint8_t {
      kMark = 34,
      kPushPop = 59,
      kStartEnd = 60,
      kMarkT = 65,
      kPushPopT = 70,
      kStartEndT = 71
    };
    const int64_t type = (category == "user_annotation" ? row.Integer("eventType") : std::nullopt)
                             .value_or(kPushPop);
    if (type == kMark || type == kMarkT) {
      Add(row, ThreadOf(thread), name, category, slice_flag::kInstant);
    } else if (type == kStartEnd || type == kStartEndT) {
      Add(row, ConcurrentTrack(thread, "NVTX ranges"), name, category, 0);
    } else if (type == kPushPop || type == kPushPopT) {
      const SliceId slice = Add(row, ThreadOf(thread), name, category, 0);
      const std::optional<int64_t> correlation = row.Integer("correlationId");
      if (correlation && (category == "cuda_runtime" || category == "cuda_driver"))
        builder_.linker().AddLaunch(LaunchKey(thread, *correlation), slice);
    }  // The other types name domains, categories and threads.
  }

  std::string DeviceRowName(const Statement& row, std::string_view category) const {
    if (category == "kernel")
      return String(row, row.Integer("shortName") ? "shortName" : "demangledName");
    if (category == "gpu_memcpy") return CopyName(row.Integer("copyKind"));
    if (category == "gpu_graph") return fmt::format("Graph {}", row.Text("graphId"));
    if (category == "gpu_memset") return "Memset";
    return LabelOf(sync_types_, row.Integer("syncType"), "Sync");
  }

  // A row has its process's own number for a device. With CUDA_VISIBLE_DEVICES, that is 0 in every
  // rank.
  int64_t GpuOf(const Statement& row, int64_t process) const {
    const int64_t ordinal = row.Integer("deviceId").value_or(0);
    for (const int64_t pid : {ProcessIn(process), kAnyProcess}) {
      if (const auto found = gpus_.find({pid, ordinal}); found != gpus_.end()) return found->second;
    }
    return ordinal;
  }

  TrackId StreamOf(const Statement& row, int64_t process) {
    const int64_t gpu = GpuOf(row, process);
    const std::string device = fmt::format("GPU {}", gpu);
    const TrackId id =
        builder_.TrackOf(device, fmt::format("{} {}", PidOf(process), row.Text("streamId")));
    if (Track& track = builder_.track(id); track.name.empty()) {
      track.name = fmt::format("stream {} (process {})", row.Text("streamId"), PidOf(process));
      track.sort_index = row.Integer("streamId");
      builder_.ProcessOf(device).sort_index = gpu;
      builder_.ProcessOf(device).label = device;
    }
    return id;
  }

  void AddDeviceRow(const Statement& row, std::string_view category) {
    const int64_t process = row.Integer("globalPid").value_or(0);
    const std::string name = DeviceRowName(row, category);
    // A wait goes with its process, as the device that its row gives is not always the right one.
    if (category == "cuda_sync") {
      Add(row, ConcurrentTrack(process, "GPU waits"), name, category, 0);
      return;
    }
    has_device_work_ = true;
    const SliceId slice = Add(row, StreamOf(row, process), name, category, slice_flag::kOnDevice);
    if (const std::optional<int64_t> correlation = row.Integer("correlationId"))
      builder_.linker().AddWork(LaunchKey(process, *correlation), slice);
  }

  void ReadNames() {
    ForEachRow("ThreadNames", [&](const Statement& row) {
      const int64_t thread = row.Integer("globalTid").value_or(0);
      builder_.track(ThreadOf(thread)).name =
          fmt::format("{} ({})", String(row, "nameId"), thread & kIdMask);
      return true;
    });
    ForEachRow("PROCESSES", [&](const Statement& row) {
      builder_.ProcessOf(PidOf(row.Integer("globalPid").value_or(0))).name = row.Text("name");
      return true;
    });
  }

  // GPUs have Nsight's numbers if the export maps CUDA's to them, and otherwise keep CUDA's.
  void ReadDevices() {
    ForEachRow("TARGET_INFO_CUDA_DEVICE", [&](const Statement& row) {
      const std::optional<int64_t> gpu = row.Integer("gpuId");
      const std::optional<int64_t> ordinal = row.Integer("cudaId");
      if (gpu && ordinal) gpus_[{row.Integer("pid").value_or(kAnyProcess), *ordinal}] = *gpu;
      return true;
    });
    const bool is_mapped = !gpus_.empty();
    Json devices;  // As PyTorch lists them.
    ForEachRow("TARGET_INFO_GPU", [&](const Statement& row) {
      const int64_t gpu = row.Integer("id").value_or(0);
      const std::optional<int64_t> ordinal = row.Integer("cuDevice");
      if (is_mapped && ordinal) gpus_.try_emplace({kAnyProcess, *ordinal}, gpu);
      devices.push_back(
          {{"id", is_mapped ? gpu : ordinal.value_or(gpu)}, {"name", row.Text("name")}});
      return true;
    });
    if (!devices.empty()) builder_.source().metadata["deviceProperties"] = JsonText(devices);
  }

  void ReadDiagnostics() {
    std::vector<NsightDiagnostic> diagnostics;
    ForEachRow(kDiagnosticsTable, [&](const Statement& row) {
      diagnostics.push_back({row.Integer("severity").value_or(0),
                             row.Integer("globalPid").value_or(0), std::string(row.Text("text"))});
      return true;
    });
    NoteNsightWarnings(diagnostics, has_device_work_, builder_.problems());
  }

  void ReadSession() {
    Source& source = builder_.source();
    ForEachRow("TARGET_INFO_SESSION_START_TIME", [&](const Statement& row) {
      source.clock_base = row.Integer("utcEpochNs").value_or(0);
      return false;
    });
    ForEachRow("META_DATA_EXPORT", [&](const Statement& row) {
      if (row.Text("name") == "EXPORT_PRODUCT_VERSION")
        source.metadata["nsight_version"] = JsonText(row.Text("value"));
      // `nsys export --ts-normalize=true` has already added the session's start to every time.
      if (row.Text("name") == "EXPORT_PARAM_TIME_NORMALIZE" && Lowered(row.Text("value")) == "true")
        source.clock_base = 0;
      return true;
    });
    ForEachRow("TARGET_INFO_SYSTEM_ENV", [&](const Statement& row) {
      if (row.Text("name") == "Hostname")
        source.metadata["host_name"] = JsonText(row.Text("value"));
      return true;
    });
  }

  static constexpr int64_t kAnyProcess = -1;

  Database& database_;
  TraceBuilder& builder_;
  const Progress& progress_;
  std::vector<std::string> tables_;
  Labels strings_;
  Labels sync_types_;
  Labels memory_kinds_;
  std::map<std::pair<int64_t, int64_t>, int64_t> gpus_;  // By process and CUDA's number.
  std::vector<std::string> left_out_;  // Every table of events that gave no slices.
  std::set<std::string> unread_;       // What the user is told is missing.
  bool has_device_work_ = false;
  int64_t rows_ = 0;
  int64_t tables_done_ = 0;
};

}  // namespace

bool IsNsightExport(Database& database) {
  return std::ranges::any_of(database.Tables(), [](const std::string& table) {
    return table == "StringIds" || table == "NVTX_EVENTS" ||
           table.starts_with("CUPTI_ACTIVITY_KIND_");
  });
}

void ReadNsightExport(Database& database, TraceBuilder& builder, const Progress& progress) {
  NsightReader(database, builder, progress).Read();
}

}  // namespace loopscope::inline formats
