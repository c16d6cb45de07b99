#include "formats/perfetto/reader.h"

#include <bit>
#include <map>

#include "formats/limits.h"
#include "formats/perfetto/chrome_bundle.h"
#include "formats/perfetto/clocks.h"
#include "formats/perfetto/gpu_events.h"
#include "formats/perfetto/rocprof.h"
#include "formats/perfetto/track_event.h"
#include "formats/perfetto/tracks.h"
#include "formats/protobuf_fields.h"

namespace loopscope::inline formats {
namespace {

constexpr size_t kLongestFrameHeader = 11;
constexpr size_t kResyncBytes = 1 << 16;

// A packet's tag and length.
struct PacketFrame {
  size_t header = 0;
  size_t length = 0;
};

std::optional<PacketFrame> FrameAt(std::string_view bytes) {
  if (bytes.empty() || static_cast<uint8_t>(bytes[0]) != Bytes(1)) return std::nullopt;
  try {
    const char* at = bytes.data() + 1;
    const uint64_t length = protozero::decode_varint(&at, bytes.data() + bytes.size());
    if (length <= kMaxEventBytes)
      return PacketFrame{static_cast<size_t>(at - bytes.data()), length};
    return std::nullopt;
  } catch (const protozero::exception&) {
    return std::nullopt;
  }
}

// The fields of a packet. They may come in any order, but must be acted on in this one.
struct Packet {
  uint32_t machine = 0;
  uint32_t sequence = 0;
  bool follows_loss = false;
  bool resets = false;
  bool needs_state = false;
  std::optional<uint64_t> timestamp;
  uint32_t clock = 0;
  std::string_view defaults, interned, snapshot, descriptor, process, thread, process_tree, event;
  std::string_view gpu_stage, gpu_counters, chrome_bundle, zlib_packets, zstd_packets;
  bool has_system_events = false;

  [[gnu::flatten]] explicit Packet(std::string_view message) {
    for (protozero::pbf_reader field = MessageIn(message); field.next();) {
      switch (field.tag_and_type()) {
        case Varint(8):
          timestamp = field.get_uint64();
          break;
        case Varint(10):
          sequence = field.get_uint32();
          break;
        case Bytes(11):
          event = GetBytes(field);
          break;
        case Bytes(12):
          interned = GetBytes(field);
          break;
        case Varint(13): {
          const uint32_t flags = field.get_uint32();
          resets = resets || (flags & 1) != 0;
          needs_state = (flags & 2) != 0;
          break;
        }
        case Varint(41):
          resets = field.get_uint64() != 0 || resets;
          break;
        case Varint(42):
          follows_loss = field.get_uint64() != 0;
          break;
        case Varint(58):
          clock = field.get_uint32();
          break;
        case Bytes(60):
          descriptor = GetBytes(field);
          break;
        case Varint(98):
          machine = field.get_uint32();
          break;
        default:
          ReadRareField(field);
      }
    }
  }

  void ReadRareField(protozero::pbf_reader& field) {
    switch (field.tag_and_type()) {
      case Bytes(2):
        process_tree = GetBytes(field);
        break;
      case Bytes(5):
        chrome_bundle = GetBytes(field);
        break;
      case Bytes(6):
        snapshot = GetBytes(field);
        break;
      case Bytes(43):
        process = GetBytes(field);
        break;
      case Bytes(44):
        thread = GetBytes(field);
        break;
      case Bytes(50):
        zlib_packets = GetBytes(field);
        break;
      case Bytes(52):
        gpu_counters = GetBytes(field);
        break;
      case Bytes(53):
        gpu_stage = GetBytes(field);
        break;
      case Bytes(59):
        defaults = GetBytes(field);
        break;
      case Bytes(133):
        zstd_packets = GetBytes(field);
        break;
      case Bytes(1):
        has_system_events = true;
        [[fallthrough]];
      default:
        field.skip();
    }
  }
};

// What one writer has said so far.
struct Sequence {
  struct Defaults {
    uint32_t clock = PerfettoClocks::kBootTime;
    uint64_t track = 0;
    std::vector<uint64_t> integer_tracks;
    std::vector<uint64_t> double_tracks;
  };

  bool has_lost_state = false;
  InternedStrings strings;
  Defaults defaults;
  PerfettoClocks::Privates clocks;
  PerfettoTracks::Thread thread;

  void ReadDefaults(std::string_view message) {
    defaults = {};
    for (protozero::pbf_reader field = MessageIn(message); field.next();) {
      if (field.tag_and_type() == Varint(58)) {
        defaults.clock = field.get_uint32();
      } else if (field.tag_and_type() == Bytes(11)) {
        // The defaults of an event have the numbers of the event's own fields.
        TrackEvent event(GetBytes(field), strings, false);
        defaults = {defaults.clock, event.track.value_or(0), std::move(event.integer_tracks),
                    std::move(event.double_tracks)};
      } else {
        field.skip();
      }
    }
  }
};

// PyTorch's Cuspy backend gives its waits and its own time no category.
std::string_view ImpliedCategory(std::string_view name, std::string_view track) {
  if (track == "Overhead") return "overhead";
  const bool is_wait = name == "Event Sync" || name == "Stream Wait Event" ||
                       name == "Stream Sync" || name == "Context Sync";
  return is_wait ? "cuda_sync" : "";
}

// Reads the packets of one machine, which has its own ids and its own clocks.
class MachineReader {
 public:
  // Times are put on the clock of `first`, or stay on this machine's if that is null.
  MachineReader(TraceBuilder& builder, uint32_t id, const MachineReader* first)
      : builder_(builder), first_(first), tracks_(builder, id) {}

  void Read(const Packet& packet) {
    Sequence& sequence = sequences_[packet.sequence];
    if (packet.follows_loss) sequence.has_lost_state = true;
    if (packet.resets) {
      sequence = {.clocks = std::move(sequence.clocks), .thread = sequence.thread};
      tracks_.Reset(packet.sequence);
    }
    if (packet.needs_state && sequence.has_lost_state)
      return builder_.Note(ProblemKind::kLostPackets);
    if (!packet.defaults.empty()) sequence.ReadDefaults(packet.defaults);
    if (!packet.interned.empty()) sequence.strings.Read(packet.interned);
    if (!packet.descriptor.empty()) tracks_.ReadDescriptor(packet.descriptor);
    if (!packet.process.empty()) tracks_.ReadProcess(packet.process);
    if (!packet.thread.empty()) sequence.thread = tracks_.ReadThread(packet.thread);
    if (!packet.process_tree.empty()) tracks_.ReadProcessTree(packet.process_tree);
    if (!packet.snapshot.empty())
      return clocks_.ReadSnapshot(MessageIn(packet.snapshot), sequence.clocks);

    const bool is_event =
        !packet.event.empty() || !packet.gpu_stage.empty() || !packet.gpu_counters.empty();
    const uint32_t clock = packet.clock != 0 ? packet.clock : sequence.defaults.clock;
    PerfettoClocks::Time time{kNoTime};
    if (packet.timestamp)
      time = clocks_.Convert(clock, *packet.timestamp, sequence.clocks, is_event);
    if (!packet.event.empty()) ReadTrackEvent(packet, sequence, time);
    if (!packet.gpu_stage.empty()) gpu_.ReadStage(packet.gpu_stage, Place(time), sequence.strings);
    if (!packet.gpu_counters.empty())
      gpu_.ReadCounters(packet.gpu_counters, Place(time), sequence.strings);
    if (!packet.chrome_bundle.empty()) ReadChromeBundle(packet.chrome_bundle, sequence);
  }

  void Finish() {
    gpu_.Finish();
    rocprof_.Finish();
    tracks_.Finish();
  }

  int64_t WallClockAtZero() const { return clocks_.WallClockAtZero(); }

 private:
  // Each machine counts from its own boot, so only their wall clocks can relate them.
  int64_t Place(PerfettoClocks::Time time) {
    if (!time.is_related) builder_.Note(ProblemKind::kUnknownClocks);
    if (first_ == nullptr || time.nanos == kNoTime) return time.nanos;
    const auto own = static_cast<uint64_t>(WallClockAtZero());
    const auto first = static_cast<uint64_t>(first_->WallClockAtZero());
    if (own == 0 || first == 0) return time.nanos;
    return static_cast<int64_t>(static_cast<uint64_t>(time.nanos) + own - first);
  }

  PerfettoClocks::Time FromMicros(uint64_t micros, Sequence& sequence) {
    return clocks_.Convert(PerfettoClocks::kMonotonic, micros * 1000, sequence.clocks, true);
  }

  void ReadTrackEvent(const Packet& packet, Sequence& sequence, PerfettoClocks::Time time) {
    TrackEvent event(packet.event, sequence.strings, builder_.wants_all());
    if (!builder_.wants_all() && RocprofEvents::NeedsArgs(event))
      event = TrackEvent(packet.event, sequence.strings, true);
    if (event.delta_micros)
      event.absolute_micros = sequence.thread.reference_micros += *event.delta_micros;
    const int64_t nanos =
        Place(event.absolute_micros ? FromMicros(*event.absolute_micros, sequence) : time);
    const uint64_t uuid = event.track.value_or(
        sequence.defaults.track != 0 ? sequence.defaults.track : sequence.thread.uuid);
    event.track = uuid;
    if (event.type == TrackEvent::Type::kBegin && event.category.empty())
      event.category = ImpliedCategory(event.name, tracks_.NameOf(uuid));
    AddSamples(event, nanos, packet.sequence, sequence.defaults);
    if (!rocprof_.Add(event, uuid, nanos)) AddEvent(event, uuid, nanos);
  }

  void ReadChromeBundle(std::string_view message, Sequence& sequence) {
    const ChromeBundle bundle(message, builder_.wants_all());
    builder_.Note(ProblemKind::kSkippedEvents, bundle.skipped,
                  "parts of Chrome's older event bundles");
    for (const auto& [pid, tid, event] : bundle.entries) {
      AddEvent(
          event, tracks_.UuidOfThread(pid, tid),
          event.absolute_micros ? Place(FromMicros(*event.absolute_micros, sequence)) : kNoTime);
    }
  }

  void AddSamples(const TrackEvent& event, int64_t time, uint32_t sequence,
                  const Sequence::Defaults& defaults) {
    const auto add = [&](const auto& own, const auto& usual, const auto& values, auto type) {
      const std::vector<uint64_t>& tracks = own.empty() ? usual : own;
      for (size_t i = 0; i < std::min(tracks.size(), values.size()); ++i) {
        tracks_.AddSample(tracks[i], time,
                          static_cast<double>(std::bit_cast<decltype(type)>(values[i])), sequence,
                          true);
      }
    };
    add(event.integer_tracks, defaults.integer_tracks, event.integer_values, int64_t());
    add(event.double_tracks, defaults.double_tracks, event.double_values, double());
    if (event.type == TrackEvent::Type::kCounter)
      tracks_.AddSample(event.track.value_or(0), time, event.counter_value, sequence, false);
  }

  void AddEvent(const TrackEvent& event, uint64_t uuid, int64_t time) {
    if (event.type == TrackEvent::Type::kCounter) return;
    const auto type = static_cast<size_t>(event.type);
    const char phase = type == 0 ? event.legacy.phase : (type <= 3 ? "BEI"[type - 1] : '?');
    const auto is = [phase](std::string_view phases) { return phases.find(phase) != phases.npos; };
    if (!is("BEXIiRbenSTpF")) {
      if (phase != 'M')
        builder_.Note(ProblemKind::kSkippedEvents, 1, "legacy events such as objects");
      return;
    }
    TraceBuilder::Slice slice{tracks_.SlicesOf(uuid), time, 0, event.name, event.category};
    if (!event.args.empty()) slice.args = builder_.AddArgs(JsonText(event.args));
    uint32_t group = builder_.GroupOf(slice.track);
    if (is("benSTpF")) {
      const std::string pid = tracks_.PidOf(uuid);
      slice.flags = slice_flag::kAsync;
      slice.track = builder_.TrackOf(pid, fmt::format("{}{}", Track::kConcurrent, event.category));
      group = builder_.GroupOf(fmt::format("{} {} {}", event.legacy.id, event.category,
                                           event.legacy.id_is_local ? pid : ""));
    }
    if (is("EeF")) {
      builder_.End(group, time, slice.args, phase == 'E' ? "" : event.name);
      // The flows of an end belong to the slice that it closes.
      if (time != kNoTime) AddFlows(event, {0, time - 1, slice.track});
      return;
    }
    if (phase == 'X' && __builtin_mul_overflow(event.legacy.duration_micros, 1000, &slice.duration))
      slice.duration = kNoTime;
    if (!is("BbSX")) slice.flags |= slice_flag::kInstant;
    const SliceId id = is("BbS") ? builder_.Begin(group, slice) : builder_.Add(slice);
    AddFlows(event, {0, time, slice.track, id});
    gpu_.AddHostSlice(event, id);
  }

  void AddFlows(const TrackEvent& event, Linker::FlowPoint point) {
    for (const std::vector<uint64_t>* flows : {&event.flows, &event.ending_flows}) {
      if (flows == &event.ending_flows) point.role = Linker::FlowPoint::Role::kLastEnd;
      for (const uint64_t flow : *flows) {
        point.key = flow;
        builder_.linker().AddFlowPoint(point);
      }
    }
  }

  TraceBuilder& builder_;
  const MachineReader* first_;
  PerfettoTracks tracks_;
  PerfettoGpuEvents gpu_{builder_, tracks_};
  RocprofEvents rocprof_{builder_, tracks_};
  PerfettoClocks clocks_;
  std::unordered_map<uint32_t, Sequence> sequences_;
};

class PerfettoReader {
 public:
  PerfettoReader(TraceBuilder& builder, const Progress& progress)
      : builder_(builder), progress_(progress) {}

  void ReadPackets(ByteSource& bytes, bool is_inner) {
    constexpr int64_t kPacketsPerReport = 16384;
    while (!bytes.Peek(1).empty()) {
      const std::optional<PacketFrame> frame = FrameAt(bytes.Peek(kLongestFrameHeader));
      if (!frame) {
        SkipToPackets(bytes);
        continue;
      }
      const std::string_view whole = bytes.Peek(frame->header + frame->length);
      if (whole.size() < frame->header + frame->length)
        return builder_.Note(ProblemKind::kCutShort);
      try {
        Read(Packet(whole.substr(frame->header)), is_inner);
      } catch (const protozero::exception&) {
        NoteLostBytes();
      }
      bytes.Skip(whole.size());
      if (!is_inner) fraction_read_ = bytes.fraction_read();
      if (++packets_ % kPacketsPerReport == 0) progress_.ReportRead(fraction_read_);
    }
  }

  void Finish() {
    for (auto& [id, machine] : machines_) machine.Finish();
    builder_.source().producer = "Perfetto";
    if (first_ != nullptr) builder_.source().clock_base = first_->WallClockAtZero();
  }

 private:
  void NoteLostBytes() {
    builder_.Note(
        ProblemKind::kUnreadable, 1,
        "a thread that records each time as a step from the last may be early from there on");
  }

  void SkipToPackets(ByteSource& bytes) {
    if (bytes.Peek(kLongestFrameHeader).size() < kLongestFrameHeader) {
      bytes.Skip(bytes.Peek(kLongestFrameHeader).size());
      return builder_.Note(ProblemKind::kCutShort);
    }
    NoteLostBytes();
    for (std::string_view ahead;
         !(ahead = bytes.Peek(kResyncBytes)).empty() && !StartsWithPackets(ahead);) {
      bytes.Skip(std::min(ahead.find(static_cast<char>(Bytes(1)), 1), ahead.size()));
      progress_.ReportRead(fraction_read_);
    }
  }

  void ReadCompressed(ByteSource bytes) {
    ReadPackets(bytes, true);
    if (!bytes.damage().empty()) builder_.Note(ProblemKind::kDamagedPacking, 1, bytes.damage());
  }

  void Read(const Packet& packet, bool is_inner) {
    if (!is_inner && !packet.zlib_packets.empty())
      ReadCompressed(ByteSource::InZlibStream(packet.zlib_packets, kMaxHeldBytes));
    if (!is_inner && !packet.zstd_packets.empty())
      ReadCompressed(ByteSource::InMemory(packet.zstd_packets, kMaxHeldBytes));
    if (packet.has_system_events)
      builder_.Note(ProblemKind::kSkippedEvents, 1, "packets from the system's kernel");

    const auto [machine, is_new] =
        machines_.try_emplace(packet.machine, builder_, packet.machine, first_);
    if (is_new && first_ == nullptr) first_ = &machine->second;
    machine->second.Read(packet);
  }

  TraceBuilder& builder_;
  const Progress& progress_;
  std::map<uint32_t, MachineReader> machines_;
  const MachineReader* first_ = nullptr;
  int64_t packets_ = 0;
  double fraction_read_ = 0;
};

}  // namespace

bool StartsWithPackets(std::string_view head) {
  constexpr int kEnoughPackets = 3;
  // Text is too short for a length of three bytes, and may then pass for a packet that is cut.
  constexpr size_t kLongerThanText = 1 << 14;
  for (int count = 0; count < kEnoughPackets; ++count) {
    if (head.empty()) return count > 0;
    const std::optional<PacketFrame> frame = FrameAt(head);
    if (!frame || frame->length == 0) return false;
    if (head.size() < frame->header + frame->length)
      return count > 0 || frame->length >= kLongerThanText;
    try {
      Packet{head.substr(frame->header, frame->length)};
    } catch (const protozero::exception&) {
      return false;
    }
    head.remove_prefix(frame->header + frame->length);
  }
  return true;
}

void ReadPerfettoTrace(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  PerfettoReader reader(builder, progress);
  reader.ReadPackets(bytes, false);
  reader.Finish();
}

}  // namespace loopscope::inline formats
