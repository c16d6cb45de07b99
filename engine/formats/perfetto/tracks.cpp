#include "formats/perfetto/tracks.h"

#include <fmt/format.h>

#include "formats/protobuf_fields.h"

namespace loopscope::inline formats {
namespace {

constexpr std::string_view kGlobalPid = "Global";

// An entry of a process tree: an id, a name, and for a thread its process.
struct TreeEntry {
  std::string id;
  std::string_view name;
  std::string process;
};

TreeEntry ReadTreeEntry(protozero::pbf_reader message, uint32_t name_field) {
  TreeEntry entry;
  while (message.next()) {
    const uint32_t field = message.tag_and_type();
    if (field == Varint(1)) {
      entry.id = std::to_string(message.get_int32());
    } else if (field == Bytes(name_field) && entry.name.empty()) {
      entry.name = GetBytes(message);
    } else if (field == Varint(3)) {
      entry.process = std::to_string(message.get_int32());
    } else {
      message.skip();
    }
  }
  return entry;
}

}  // namespace

PerfettoTracks::PerfettoTracks(TraceBuilder& builder, uint32_t machine)
    : builder_(builder), on_machine_(machine == 0 ? "" : fmt::format(" on machine {}", machine)) {}

// A title shows a pid only if it is a number, so another machine's goes into the name.
void PerfettoTracks::NameProcess(const std::string& pid, std::string_view name) {
  if (name.empty()) return;
  builder_.ProcessOf(pid).name =
      on_machine_.empty() ? std::string(name) : fmt::format("{} ({})", name, pid);
}

void PerfettoTracks::ReadIds(std::string_view message, bool is_thread, Description& track) {
  std::string_view name;
  for (protozero::pbf_reader reader = MessageIn(message); reader.next();) {
    const uint32_t field = reader.tag_and_type();
    if (field == Varint(1)) {
      track.pid = reader.get_int32();
    } else if (is_thread && field == Varint(2)) {
      track.tid = reader.get_int64();
    } else if (is_thread && field == Varint(6)) {
      track.reference_micros = reader.get_uint64();
    } else if (field == Bytes(is_thread ? 5 : 6)) {
      name = GetBytes(reader);
    } else {
      reader.skip();
    }
  }
  const std::string pid = std::to_string(track.pid.value_or(0)) + on_machine_;
  if (!is_thread) return NameProcess(pid, name);
  if (name.empty()) return;
  track.thread_name = name;
  builder_.track(builder_.TrackOf(pid, std::to_string(track.tid.value_or(0)))).name = name;
}

void PerfettoTracks::ReadCounter(std::string_view message, Description& track) {
  for (protozero::pbf_reader field = MessageIn(message); field.next();) {
    switch (field.tag_and_type()) {
      case Varint(1):
        track.is_built_in_counter = field.get_uint64() != 0;
        break;
      case Varint(4):
        track.multiplier = static_cast<double>(std::max<int64_t>(1, field.get_int64()));
        break;
      case Varint(5):
        track.is_incremental = field.get_uint64() != 0;
        break;
      default:
        field.skip();
    }
  }
}

void PerfettoTracks::ReadDescriptor(std::string_view message) {
  protozero::pbf_reader id = MessageIn(message);
  Description& track = tracks_[id.next(1, protozero::pbf_wire_type::varint) ? id.get_uint64() : 0];
  const bool was_incremental = track.is_incremental;
  for (protozero::pbf_reader field = MessageIn(message); field.next();) {
    switch (field.tag_and_type()) {
      case Bytes(2):
      case Bytes(10):
        track.name = GetBytes(field);
        break;
      case Bytes(3):
        ReadIds(GetBytes(field), false, track);
        break;
      case Bytes(4):
        ReadIds(GetBytes(field), true, track);
        break;
      case Varint(5):
        track.parent = field.get_uint64();
        break;
      case Bytes(8):
        ReadCounter(GetBytes(field), track);
        break;
      default:
        field.skip();
    }
  }
  if (track.is_incremental && !was_incremental) incremental_.push_back(&track);
}

PerfettoTracks::Thread PerfettoTracks::ReadThread(std::string_view message) {
  Description thread;
  ReadIds(message, true, thread);
  return {UuidOfThread(thread.pid.value_or(0), thread.tid.value_or(0)), thread.reference_micros};
}

uint64_t PerfettoTracks::UuidOfThread(int64_t pid, int64_t tid) {
  const uint64_t uuid = std::hash<std::string>()(fmt::format("{} {}", pid, tid));
  tracks_.try_emplace(uuid, Description{.pid = pid, .tid = tid});
  return uuid;
}

void PerfettoTracks::ReadProcess(std::string_view message) {
  Description process;
  ReadIds(message, false, process);
}

void PerfettoTracks::ReadProcessTree(std::string_view message) {
  for (protozero::pbf_reader field = MessageIn(message); field.next();) {
    if (field.tag_and_type() == Bytes(1)) {
      const TreeEntry process = ReadTreeEntry(field.get_message(), 3);
      const std::string pid = process.id + on_machine_;
      if (builder_.ProcessOf(pid).name.empty()) NameProcess(pid, process.name);
    } else if (field.tag_and_type() == Bytes(2)) {
      const TreeEntry thread = ReadTreeEntry(field.get_message(), 2);
      const TrackId track = builder_.TrackOf(thread.process + on_machine_, thread.id);
      if (std::string& name = builder_.track(track).name; name.empty()) name = thread.name;
    } else {
      field.skip();
    }
  }
}

TrackId PerfettoTracks::SlicesOf(uint64_t uuid) {
  std::optional<TrackId>& slices = tracks_[uuid].slices;
  return slices ? *slices : slices.emplace(Unplaced(std::to_string(uuid)));
}

TrackId PerfettoTracks::Unplaced(std::string_view key) {
  return builder_.TrackOf("unplaced" + on_machine_, key);
}

std::string_view PerfettoTracks::NameOf(uint64_t uuid) const {
  const auto found = tracks_.find(uuid);
  if (found == tracks_.end()) return "";
  return found->second.name.empty() ? found->second.thread_name : found->second.name;
}

std::string PerfettoTracks::GpuPid(int64_t gpu) {
  std::string pid = fmt::format("GPU {}{}", gpu, on_machine_);
  Process& process = builder_.ProcessOf(pid);
  process.label = pid;
  process.sort_index = gpu;
  return pid;
}

TrackId PerfettoTracks::GpuQueue(int64_t gpu, std::string_view name) {
  const TrackId track = builder_.TrackOf(GpuPid(gpu), fmt::format("queue {}", name));
  builder_.track(track).name = name;
  return track;
}

uint64_t PerfettoTracks::LaunchKey(std::string_view scope, uint64_t id) const {
  const std::hash<std::string_view> hash;
  return id + hash(scope) + 0x9E3779B97F4A7C15 * hash(on_machine_);
}

std::vector<const PerfettoTracks::Description*> PerfettoTracks::Lineage(uint64_t uuid) const {
  constexpr size_t kMaxAncestors = 16;  // A damaged file can make a track its own ancestor.
  std::vector<const Description*> lineage;
  for (auto found = tracks_.find(uuid); found != tracks_.end() && lineage.size() < kMaxAncestors;
       found = tracks_.find(found->second.parent)) {
    lineage.push_back(&found->second);
    if (found->second.parent == 0) break;
  }
  return lineage;
}

std::string PerfettoTracks::PidOf(uint64_t uuid) const {
  for (const Description* track : Lineage(uuid)) {
    if (track->pid) return std::to_string(*track->pid) + on_machine_;
  }
  return std::string(kGlobalPid) + on_machine_;
}

std::string PerfettoTracks::TitleOf(uint64_t uuid) const {
  std::string title;
  for (const Description* track : Lineage(uuid)) {
    if (track->pid && !track->tid && !title.empty()) break;
    const std::string name =
        track->name.empty() && track->tid ? fmt::format("thread {}", *track->tid) : track->name;
    if (title.empty() && name.empty()) break;
    if (!name.empty()) title = title.empty() ? name : fmt::format("{} / {}", name, title);
  }
  return title;
}

void PerfettoTracks::AddSample(uint64_t uuid, int64_t time, double value, uint32_t sequence,
                               bool is_extra) {
  Description& track = tracks_[uuid];
  if (is_extra && track.is_built_in_counter) return;
  track.total = value * track.multiplier + (track.is_incremental ? track.total : 0);
  track.sequence = sequence;
  if (!track.samples) {
    const std::string title = TitleOf(uuid);
    track.samples =
        builder_.CounterOf(PidOf(uuid), title.empty() ? fmt::format("Counter {}", uuid) : title);
  }
  builder_.AddSample(*track.samples, time, track.total);
}

void PerfettoTracks::Reset(uint32_t sequence) {
  for (Description* track : incremental_) {
    if (track->sequence == sequence) track->total = 0;
  }
}

// A browser makes a track for every request in flight. Those that have one name, or none, share a
// row here, as they do in Perfetto. A few keep their own, so that their slices nest.
void PerfettoTracks::Finish() {
  constexpr int kMaxNamesakes = 8;
  std::map<std::pair<std::string, std::string>, int> namesakes;
  for (const auto& [uuid, track] : tracks_) {
    if (track.slices && !track.tid) ++namesakes[{PidOf(uuid), TitleOf(uuid)}];
  }
  for (const auto& [uuid, track] : tracks_) {
    if (!track.slices) continue;
    const std::string pid = PidOf(uuid);
    const std::string title = track.tid ? track.name : TitleOf(uuid);
    std::string tid = track.tid ? std::to_string(*track.tid) : fmt::format("track {}", uuid);
    if (!track.tid && namesakes[{pid, title}] > kMaxNamesakes)
      tid = fmt::format("{}{}", Track::kConcurrent, title);
    const TrackId place = builder_.TrackOf(pid, tid);
    if (!title.empty()) builder_.track(place).name = title;
    builder_.JoinTracks(*track.slices, place);
  }
}

}  // namespace loopscope::inline formats
