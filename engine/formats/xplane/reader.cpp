#include "formats/xplane/reader.h"

#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <variant>

#include "formats/args_text.h"
#include "formats/limits.h"
#include "formats/protobuf_fields.h"
#include "support/overloaded.h"
#include "support/regex.h"
#include "support/text.h"

// The field numbers are those of xplane.proto. An XSpace has planes, one for the host and one for
// each device. A plane has lines of events, and after them the tables that give their names.

namespace loopscope::inline formats {
namespace {

struct XStat {
  std::string_view name;
  std::variant<std::monostate, int64_t, uint64_t, double, std::string_view> value;

  std::optional<int64_t> integer() const {
    if (const auto* number = std::get_if<int64_t>(&value)) return *number;
    if (const auto* number = std::get_if<uint64_t>(&value)) return static_cast<int64_t>(*number);
    return std::nullopt;
  }
  std::string_view text() const {
    const auto* words = std::get_if<std::string_view>(&value);
    return words != nullptr ? *words : "";
  }
};

struct XEventType {
  std::string_view name;
  std::vector<XStat> stats;  // Those that all its events have.
};

int64_t PicosToNanos(int64_t picos) { return picos / 1000 + (picos % 1000 >= 500 ? 1 : 0); }

class XPlaneReader {
 public:
  XPlaneReader(std::string_view plane, size_t index, TraceBuilder& builder,
               const Progress& progress)
      : plane_(plane), name_(FindBytes(plane, 2)), builder_(builder), progress_(progress) {
    static const RE2 kDevice(R"(^/device:([GT]PU):(\d+)$)");
    std::string type;
    int64_t ordinal = 0;
    if (RE2::PartialMatch(ForRe2(name_), kDevice, &type, &ordinal)) ordinal_ = ordinal;
    pid_ = ordinal_ ? fmt::format("{} {}", type, ordinal) : fmt::format("plane {}", index);
  }

  // Adds to `devices` what the plane says of its device, as PyTorch would list it.
  void Read(Json& devices) {
    ForEachBytes(plane_, 5, [&](std::string_view entry) {
      stat_names_[FindVarint(entry, 1).value_or(0)] = FindBytes(FindBytes(entry, 2), 2);
    });
    ForEachBytes(plane_, 4, [&](std::string_view entry) {
      types_[FindVarint(entry, 1).value_or(0)] = EventTypeOf(FindBytes(entry, 2));
    });
    ForEachBytes(plane_, 6, [&](std::string_view message) {
      const XStat stat = StatOf(message);
      if (stat.name == "profile_start_time")
        builder_.source().clock_base = stat.integer().value_or(0);
      if (stat.name == "gpu_device_name" && ordinal_ && !stat.text().empty())
        devices.push_back({{"id", *ordinal_}, {"name", stat.text()}});
    });
    Process& process = builder_.ProcessOf(pid_);
    process.name = name_;
    process.sort_index = ordinal_;
    ForEachBytes(plane_, 3, [&](std::string_view line) { ReadLine(line); });
  }

 private:
  std::string_view StatName(uint64_t id) const {
    const auto found = stat_names_.find(id);
    return found != stat_names_.end() ? found->second : "";
  }

  XStat StatOf(std::string_view message) const {
    XStat stat;
    uint64_t id = 0;
    for (protozero::pbf_reader field = MessageIn(message); field.next();) {
      switch (field.tag_and_type()) {
        case Varint(1):
          id = field.get_uint64();
          break;
        case Fixed64(2):
          stat.value = field.get_double();
          break;
        case Varint(3):
          stat.value = field.get_uint64();
          break;
        case Varint(4):
          stat.value = field.get_int64();
          break;
        case Bytes(5):
          stat.value = GetBytes(field);
          break;
        case Varint(7):
          stat.value = StatName(field.get_uint64());
          break;
        default:  // Such as a whole serialised module.
          field.skip();
      }
    }
    stat.name = StatName(id);
    return stat;
  }

  XEventType EventTypeOf(std::string_view message) const {
    constexpr size_t kMaxSharedStats = 64;
    const std::string_view name = FindBytes(message, 2);
    const std::string_view shown = FindBytes(message, 4);
    XEventType type{shown.empty() ? name : shown};
    if (type.name != name) type.stats.push_back({"long_name", name});
    ForEachBytes(message, 5, [&](std::string_view stat) {
      if (type.stats.size() < kMaxSharedStats) type.stats.push_back(StatOf(stat));
    });
    return type;
  }

  void ReadLine(std::string_view line) {
    std::string tid = std::to_string(static_cast<int64_t>(FindVarint(line, 1).value_or(0)));
    // Lines of one plane may share an id, and their events must not nest.
    if (!tids_.insert(tid).second) tid += fmt::format(" ({})", lines_);
    const TrackId track = builder_.TrackOf(pid_, tid);
    const std::string_view shown = FindBytes(line, 11);
    builder_.track(track).name = shown.empty() ? FindBytes(line, 2) : shown;
    ++lines_;
    const auto start = static_cast<int64_t>(FindVarint(line, 3).value_or(0));
    ForEachBytes(line, 4, [&](std::string_view event) { ReadEvent(event, track, start); });
  }

  void ReadEvent(std::string_view event, TrackId track, int64_t line_start) {
    progress_.ReportEvery(Activity::Stage::kIndexing, builder_.size(), 0);
    uint64_t type_id = 0;
    int64_t offset = 0;
    TraceBuilder::Slice slice{track};
    stats_.clear();
    for (protozero::pbf_reader field = MessageIn(event); field.next();) {
      switch (field.tag_and_type()) {
        case Varint(1):
          type_id = field.get_uint64();
          break;
        case Varint(2):
          offset = field.get_int64();
          break;
        case Varint(3):
          slice.duration = PicosToNanos(field.get_int64());
          break;
        case Bytes(4):
          builder_.wants_all() ? stats_.push_back(StatOf(GetBytes(field))) : field.skip();
          break;
        case Varint(5):
          return builder_.Note(ProblemKind::kSkippedEvents, 1, "totals that have no start");
        default:
          field.skip();
      }
    }
    if (__builtin_add_overflow(line_start, PicosToNanos(offset), &slice.start))
      slice.start = kNoTime;
    const auto type = types_.find(type_id);
    if (type == types_.end())
      return builder_.Note(ProblemKind::kUnreadable, 1, "an event has no name");
    slice.name = type->second.name;
    if (builder_.wants_all())
      stats_.insert(stats_.begin(), type->second.stats.begin(), type->second.stats.end());
    slice.args = AddArgs();
    const SliceId id = builder_.Add(slice);
    const auto correlation = std::ranges::find(stats_, "correlation_id", &XStat::name);
    const int64_t key = correlation != stats_.end() ? correlation->integer().value_or(0) : 0;
    if (key != 0) builder_.linker().AddCorrelated(static_cast<uint64_t>(key), id);
  }

  ArgsId AddArgs() {
    args_.Clear();
    for (const XStat& stat : stats_) {
      // Those with an underscore tie events together for XLA's own tools.
      if (stat.name.empty() || stat.name.starts_with('_')) continue;
      // Before TensorFlow 2.4, a kernel's operator was the first level of its annotations.
      const std::string_view key = stat.name == "level 0" ? "tf_op" : stat.name;
      std::visit(Overloaded{[](std::monostate) {},
                            [&](std::string_view text) { args_.AddText(key, text); },
                            [&](double number) { args_.AddJson(key, JsonText(number)); },
                            [&](auto number) { args_.Add(key, number); }},
                 stat.value);
    }
    return args_.empty() ? kNoArgs : builder_.AddArgs(args_.Close());
  }

  std::string_view plane_;
  std::string_view name_;
  TraceBuilder& builder_;
  const Progress& progress_;
  std::optional<int64_t> ordinal_;  // Of a device.
  std::string pid_;
  std::unordered_map<uint64_t, std::string_view> stat_names_;
  std::unordered_map<uint64_t, XEventType> types_;
  std::unordered_set<std::string> tids_;
  int64_t lines_ = 0;
  std::vector<XStat> stats_;
  ArgsText args_;
};

void ReadXSpaceField(protozero::pbf_reader& field, size_t index, Json& devices,
                     TraceBuilder& builder, const Progress& progress) {
  const uint32_t tag = field.tag_and_type();
  if (tag != Bytes(field.tag())) return field.skip();
  const std::string_view value = GetBytes(field);
  if (tag == Bytes(2) || tag == Bytes(3))
    builder.Note(ProblemKind::kProducerWarnings, 1, Abbreviate(value, 200));
  if (tag == Bytes(4)) builder.source().metadata["host_name"] = JsonText(value);
  if (tag != Bytes(1)) return;
  try {
    XPlaneReader(value, index, builder, progress).Read(devices);
  } catch (const protozero::exception&) {
    builder.Note(ProblemKind::kUnreadable, 1, "the rest of a damaged plane");
  }
}

}  // namespace

// The first plane is longer than the head, so its start is matched by hand: its length, perhaps an
// id, and then its name.
bool IsXSpace(std::string_view head) {
  static const RE2 kFirstPlane(
      R"(^\n[\x80-\xff]{0,5}[\x00-\x7f](?:\x08[\x80-\xff]{0,9}[\x00-\x7f])?\x12[\x01-\x7f])"
      R"((?:/host:|/device:|Task Environment|Host CPUs))",
      RE2::Latin1);
  return RE2::PartialMatch(ForRe2(head), kFirstPlane);
}

void ReadXSpace(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  const std::string space = bytes.ReadAll(kMaxMessageBytes);
  builder.source().producer = "JAX or XLA";
  Json devices;
  try {
    size_t index = 0;
    for (protozero::pbf_reader field = MessageIn(space); field.next();)
      ReadXSpaceField(field, index++, devices, builder, progress);
  } catch (const protozero::exception&) {
    if (builder.size() == 0)
      throw InputError("the XPlane file is cut short or damaged before its first whole plane");
    builder.Note(ProblemKind::kCutShort, 1,
                 "the plane at the cut has lost the names of its events");
  }
  if (!devices.empty()) builder.source().metadata["deviceProperties"] = JsonText(devices);
}

}  // namespace loopscope::inline formats
