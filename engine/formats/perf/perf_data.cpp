#include "formats/perf/perf_data.h"

#include <algorithm>
#include <array>

#include "formats/limits.h"
#include "platform/byte_cursor.h"
#include "support/text.h"

// A file is a header, the attributes of its events, the records, and then a section for each
// "feature", such as the build ids. A stream has only the magic and the records, among which perf
// puts records of its own for the rest.

namespace loopscope::inline formats {
namespace {

using platform::ByteCursor;
using platform::PerfRecordFormat;

constexpr std::string_view kPerfMagic = "PERFILE2";
constexpr size_t kPerfStreamHeaderBytes = 16;

enum class PerfOwnRecord : uint8_t {
  kAttributes = 64,
  kTracingData = 66,
  kBuildId = 67,
  kAuxiliaryTrace = 71,
  kFeature = 80,
  kCompressed = 81,
  kCompressedWithSize = 83,
};

enum class PerfFeature : uint8_t {
  kBuildIds = 2,
  kArchitecture = 6,
  kProcessor = 8,
  kCommandLine = 11,
  kEventNames = 12,
  kFolder = 24,
};

struct PerfSection {
  uint64_t offset = 0;
  uint64_t size = 0;

  // As much of it as the file has.
  std::string_view In(std::string_view file) const {
    return file.substr(std::min<uint64_t>(offset, file.size()), size);
  }
};

std::string ReadPerfString(ByteCursor& fields) {
  return std::string(ByteCursor(fields.Bytes(fields.U32())).Text());
}

std::string WholeOf(ByteSource& source, const Progress& progress) {
  std::string bytes;
  if (std::error_code unknown; !source.plain_file().empty())
    bytes.reserve(std::min<uintmax_t>(file_size(source.plain_file(), unknown), kMaxPerfDataBytes));
  for (std::string_view block; !(block = source.Peek(1 << 20)).empty(); source.Skip(block.size())) {
    bytes += block;
    if (std::ssize(bytes) > kMaxPerfDataBytes)
      throw InputError("it has over {} of records, which is the limit",
                       FormatBytes(kMaxPerfDataBytes));
    progress.ReportRead(source.fraction_read());
  }
  return bytes;
}

}  // namespace

bool IsPerfData(std::string_view head) { return head.starts_with(kPerfMagic); }

PerfData::PerfData(ByteSource& bytes, const Progress& progress) : bytes_(WholeOf(bytes, progress)) {
  if (!bytes.damage().empty())
    NoteProblem(problems_, ProblemKind::kDamagedPacking, 1, bytes.damage());
  ByteCursor header(bytes_);
  if (!IsPerfData(header.Bytes(kPerfMagic.size()))) throw InputError("this is not a perf.data");
  const bool is_stream = header.U64() == kPerfStreamHeaderBytes;
  header.Skip(sizeof(uint64_t) + sizeof(PerfSection));
  const auto data = header.Read<PerfSection>();
  std::string compressed;
  if (is_stream) {
    ReadRecords(std::string_view(bytes_).substr(kPerfStreamHeaderBytes), &compressed);
  } else {
    ReadSections();
    // perf writes the size when it ends, so a recording that was killed has none.
    const PerfSection written{data.offset, data.size > 0 ? data.size : UINT64_MAX};
    if (written.In(bytes_).size() < written.size) NoteProblem(problems_, ProblemKind::kCutShort);
    ReadRecords(written.In(bytes_), &compressed);
  }
  if (!compressed.empty()) {
    // perf never ends its one zstd frame, so the damage that this source reports means nothing.
    ByteSource unpacked = ByteSource::InMemory(compressed, kMaxTraceBytes);
    // The stacks of a loop that runs for long hardly differ.
    constexpr int64_t kMostRatio = 4000;
    unpacked.AllowRatio(kMostRatio);
    decompressed_ = WholeOf(unpacked, progress);
    ReadRecords(decompressed_, nullptr);
  }
  ChooseEvent();
}

void PerfData::ReadSections() {
  ByteCursor header(bytes_);
  header.Skip(kPerfStreamHeaderBytes);
  const uint64_t entry_bytes = header.U64();
  const auto [attributes, data, unused] = header.Read<std::array<PerfSection, 3>>();
  const uint64_t features = header.U64();
  if (entry_bytes <= sizeof(PerfSection)) return;
  for (ByteCursor entries(attributes.In(bytes_)); entries.rest().size() >= entry_bytes;) {
    const std::string_view event = entries.Bytes(entry_bytes - sizeof(PerfSection));
    AddEvent(event, entries.Read<PerfSection>().In(bytes_));
  }
  if (data.size == 0 || data.In(bytes_).size() < data.size) return;
  ByteCursor sections(std::string_view(bytes_).substr(data.offset + data.size));
  bool is_cut = false;
  for (uint64_t feature = 0; feature < 64; ++feature) {
    if ((features >> feature & 1) == 0) continue;
    const auto section = sections.Read<PerfSection>();
    is_cut = is_cut || !sections.is_whole() || section.In(bytes_).size() < section.size;
    if (!is_cut) ReadFeature(feature, section.In(bytes_));
  }
  if (is_cut) NoteProblem(problems_, ProblemKind::kCutShort, 1, "after the last sample");
}

void PerfData::AddEvent(std::string_view attributes, std::string_view ids) {
  constexpr size_t kMaxEvents = 1024;
  if (events_.size() == kMaxEvents)
    throw InputError("it has over {} events, which is the limit", kMaxEvents);
  for (ByteCursor words(ids); words.rest().size() >= sizeof(uint64_t);)
    event_of_id_[words.U64()] = events_.size();
  events_.push_back({PerfRecordFormat(attributes)});
}

void PerfData::ReadFeature(uint64_t feature, std::string_view bytes) {
  ByteCursor fields(bytes);
  switch (static_cast<PerfFeature>(std::min<uint64_t>(feature, UINT8_MAX))) {
    case PerfFeature::kBuildIds:
      while (const uint16_t size = ByteCursor(fields.rest()).Read<PerfRecordFormat::Header>().size)
        ReadBuildId(fields.Bytes(size));
      break;
    case PerfFeature::kArchitecture:
      if (const std::string name = ReadPerfString(fields); name != "x86_64")
        throw InputError("it was recorded on {}, and Loopscope reads only the code of x86-64",
                         Printable(Abbreviate(name, 30)));
      break;
    case PerfFeature::kProcessor:
      processor_ = ReadPerfString(fields);
      break;
    case PerfFeature::kCommandLine:
      for (uint32_t left = fields.U32(); left > 0 && fields.is_whole(); --left)
        arguments_.push_back(ReadPerfString(fields));
      break;
    case PerfFeature::kEventNames:
      fields.U32();
      for (const uint32_t attribute_bytes = fields.U32(); Event & event : events_) {
        fields.Skip(attribute_bytes);
        const uint32_t ids = fields.U32();
        event.name = ReadPerfString(fields);
        fields.Skip(ids, sizeof(uint64_t));
      }
      break;
    case PerfFeature::kFolder:
      throw InputError("its samples are in other files. Record it without perf's --threads");
    default:
      break;
  }
}

void PerfData::ReadBuildId(std::string_view record) {
  constexpr uint16_t kHasSize = 1 << 15;
  constexpr size_t kLongestId = 20;
  ByteCursor fields(record);
  const bool has_size = (fields.Read<PerfRecordFormat::Header>().misc & kHasSize) != 0;
  fields.U32();
  const std::string_view id = fields.Bytes(kLongestId);
  const uint32_t size = fields.U32() & 0xFF;
  const std::string path(fields.Text());
  if (fields.is_whole()) build_ids_[path] = id.substr(0, has_size ? size : kLongestId);
}

void PerfData::ReadRecords(std::string_view bytes, std::string* compressed) {
  ByteCursor rest(bytes);
  while (!rest.rest().empty()) {
    const auto header = ByteCursor(rest.rest()).Read<PerfRecordFormat::Header>();
    if (header.size < sizeof header && rest.rest().size() >= sizeof header)
      return NoteProblem(problems_, ProblemKind::kUnreadable, 1, "all after a record of no size");
    const std::string_view record = rest.Bytes(std::max<size_t>(header.size, sizeof header));
    if (!rest.is_whole()) break;
    ByteCursor fields(record.substr(sizeof header));
    if (header.type < static_cast<uint32_t>(PerfOwnRecord::kAttributes)) records_.push_back(record);
    switch (static_cast<PerfOwnRecord>(std::min<uint32_t>(header.type, UINT8_MAX))) {
      case PerfOwnRecord::kAttributes: {
        const std::string_view attributes = fields.Bytes(ByteCursor(fields.rest()).U64() >> 32);
        AddEvent(attributes, fields.rest());
        break;
      }
      case PerfOwnRecord::kTracingData:
        rest.Skip(fields.U32());
        break;
      case PerfOwnRecord::kAuxiliaryTrace:
        rest.Skip(fields.U64());
        break;
      case PerfOwnRecord::kBuildId:
        ReadBuildId(record);
        break;
      case PerfOwnRecord::kFeature: {
        const uint64_t feature = fields.U64();
        ReadFeature(feature, fields.rest());
        break;
      }
      case PerfOwnRecord::kCompressed:
        if (compressed != nullptr) *compressed += fields.rest();
        break;
      case PerfOwnRecord::kCompressedWithSize:
        if (compressed != nullptr) *compressed += fields.Bytes(fields.U64());
        break;
      default:
        break;
    }
  }
  if (!rest.is_whole() && FindProblem(problems_, ProblemKind::kCutShort) == nullptr)
    NoteProblem(problems_, ProblemKind::kCutShort);
}

void PerfData::ChooseEvent() {
  using enum PerfRecordFormat::Counts;
  if (events_.empty())
    throw InputError("this perf.data is cut short or damaged before its first sample");
  const auto merit = [](const Event& event) {
    const PerfRecordFormat::Counts counts = event.format.counts();
    return std::pair(event.format.has_addresses() && counts != kNothing, counts != kOtherEvents);
  };
  chosen_ = std::ranges::max_element(events_, {}, merit) - events_.begin();
  if (!merit(events_[chosen_]).first)
    throw InputError("this perf.data has no samples of addresses; `perf record` writes those");
}

size_t PerfData::EventOf(std::string_view record) const {
  // perf sees to it that the records of all events have their id in the same place.
  const std::optional<uint64_t> id = events_[0].format.IdOf(record);
  const auto known = id ? event_of_id_.find(*id) : event_of_id_.end();
  return known != event_of_id_.end() ? known->second : 0;
}

void PerfData::Replay(platform::ProcessObserver& observer, const Progress& progress) {
  // Each processor has a buffer of its own, so the file is not in order of time.
  std::vector<std::pair<int64_t, size_t>> order;
  order.reserve(records_.size());
  for (size_t index = 0; index < records_.size(); ++index)
    order.emplace_back(events_[EventOf(records_[index])].format.TimeOf(records_[index]), index);
  std::ranges::sort(order);
  for (int64_t done = 0; const auto& [time, index] : order) {
    progress.ReportEvery(Activity::Stage::kIndexing, done++, std::ssize(order));
    const size_t event = EventOf(records_[index]);
    const PerfRecordFormat& own = events_[event].format;
    // A hybrid processor counts cycles with one event for each kind of core.
    const bool is_used = event == chosen_ || (own.counts() == PerfRecordFormat::Counts::kCycles &&
                                              own.counts() == format().counts());
    if (!is_used && PerfRecordFormat::IsSample(records_[index])) {
      ++other_samples_;
    } else if (!own.Dispatch(records_[index], observer)) {
      NoteProblem(problems_, ProblemKind::kUnreadable, 1, "records that lack some of their fields");
    }
  }
}

}  // namespace loopscope::inline formats
