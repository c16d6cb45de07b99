#include "formats/read_trace.h"

#include <fmt/ranges.h>

#include <array>
#include <ranges>

#include "formats/archive.h"
#include "formats/chrome/dialects/interpreter.h"
#include "formats/chrome/reader.h"
#include "formats/exported.h"
#include "formats/limits.h"
#include "formats/nsight/reader.h"
#include "formats/perfetto/reader.h"
#include "formats/pickle/memory_snapshot.h"
#include "formats/pickle/pickle.h"
#include "formats/reports/nsight_compute.h"
#include "formats/reports/reports.h"
#include "formats/reports/trtexec.h"
#include "formats/rocprof/csv_reader.h"
#include "formats/rocprof/database_reader.h"
#include "formats/rocprof/json_reader.h"
#include "formats/rows/slice_csv.h"
#include "formats/rows/slice_database.h"
#include "formats/stacks/folded.h"
#include "formats/stacks/pprof.h"
#include "formats/stacks/speedscope.h"
#include "formats/unread_kinds.h"
#include "formats/xplane/reader.h"
#include "support/file.h"
#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope::inline formats {
namespace {

void ReadJson(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  const std::string head(bytes.Peek(kHeadBytes));
  if (ReadChromeTrace(bytes, builder, progress) || ReadJsonReport(builder) ||
      ReadSpeedscope(builder, progress))
    return;
  if (const std::optional<std::string> advice = AdviceOnFile(head, builder.source().path))
    throw InputError("{}", *advice);
  if (!bytes.damage().empty()) throw InputError("{} before the first whole event", bytes.damage());
  const Problem* unreadable = FindProblem(builder.problems(), ProblemKind::kUnreadable);
  std::vector<std::string> keys;
  for (const auto& [key, value] : builder.source().metadata | std::views::take(4))
    keys.push_back(JsonText(Abbreviate(key, 30)));
  if (keys.empty() && unreadable != nullptr) {
    throw InputError("this is not a trace: it starts as JSON does, but has no readable event. {}",
                     unreadable->message);
  }
  if (FindProblem(builder.problems(), ProblemKind::kCutShort) != nullptr)
    throw InputError("the JSON is cut short before its first whole event");
  throw InputError(
      R"(this JSON is not a trace: it has no "traceEvents", and no entries with "ph"{}{})",
      keys.empty() ? "" : ". Its keys include ", fmt::join(keys, ", "));
}

// SQLite reads only files, so a database that is compressed or piped is copied to a private one.
void CopyToPrivateFile(ByteSource& bytes, std::optional<platform::TemporaryFile>& copy,
                       const Progress& progress) {
  try {
    copy.emplace(std::filesystem::temp_directory_path() / "loopscope",
                 platform::TemporaryFile::Access::kOwnerOnly);
  } catch (const std::system_error& failure) {
    throw InputError("cannot copy the database to the temporary folder: {}",
                     failure.code().message());
  }
  for (std::string_view block; !(block = bytes.Peek(1 << 20)).empty(); bytes.Skip(block.size())) {
    if (std::fwrite(block.data(), 1, block.size(), copy->stream()) != block.size())
      throw FileError(copy->path(), "write");
    progress.ReportRead(bytes.fraction_read());
  }
  if (std::fflush(copy->stream()) != 0) throw FileError(copy->path(), "write");
}

void ReadSqlite(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  std::optional<platform::TemporaryFile> copy;
  if (bytes.plain_file().empty()) CopyToPrivateFile(bytes, copy, progress);
  Database database(copy ? copy->path() : bytes.plain_file(), Database::Access::kRead);
  if (IsSliceDatabase(database)) return ReadSliceDatabase(database, builder, progress);
  if (IsNsightExport(database)) return ReadNsightExport(database, builder, progress);
  if (IsRocpdDatabase(database)) return ReadRocpdDatabase(database, builder, progress);
  throw InputError("{}", AdviceOnDatabase(database.Tables(), builder.source().path)
                             .value_or("this SQLite database is not a trace: neither Nsight "
                                       "Systems, rocprofv3 nor Loopscope wrote it"));
}

// `head` without a byte order mark and the space before its first word.
std::string_view TextOf(std::string_view head) {
  if (head.starts_with(kByteOrderMark)) head.remove_prefix(kByteOrderMark.size());
  return head.substr(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
}

bool SniffSqlite(std::string_view head) {
  constexpr std::string_view kMagic("SQLite format 3\0", 16);
  return head.starts_with(kMagic);
}
bool SniffJson(std::string_view head) {
  const std::string_view text = TextOf(head);
  return (text.starts_with('{') || text.starts_with('[')) && !IsFoldedStacks(head);
}

struct Importer {
  bool (*sniff)(std::string_view head);
  void (*read)(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);
  bool is_timeline_from_start = false;  // Whether its first bytes alone give slices.
};

// The first that recognises a file reads it. Binary formats come before text, because a protobuf
// message may start with a line feed, and its next byte may be a brace. Perfetto's test accepts
// the most, so it is the last of those.
constexpr auto kImporters = std::to_array<Importer>({
    {SniffSqlite, ReadSqlite},
    {IsPickle, ReadMemorySnapshot},
    {IsXSpace, ReadXSpace},
    {IsPprof, ReadPprof},
    {StartsWithPackets, ReadPerfettoTrace, true},
    {IsRocprofJson, ReadRocprofJson},
    {IsTrtexecProfile, ReadTrtexecProfile},
    {SniffJson, ReadJson, true},
    {IsSliceCsv, ReadSliceCsv, true},
    {IsReportCsv, ReadReportCsv},
    {IsRocprofCsv, ReadRocprofCsv, true},
    {IsNsightComputeCsv, ReadNsightComputeCsv},
    {IsFoldedStacks, ReadFoldedStacks},
});

const Importer* FindImporter(std::string_view head) {
  if (IsArchive(head)) return nullptr;  // The text of its first file may be in the head.
  for (const Importer& importer : kImporters) {
    if (importer.sniff(head)) return &importer;
  }
  return nullptr;
}

Error Refusal(const ByteSource& bytes, std::string_view head, const std::filesystem::path& path) {
  if (const std::optional<std::string> advice = AdviceOnFile(head, path))
    return InputError("{}", *advice);
  if (!bytes.damage().empty()) return InputError("{}", bytes.damage());
  if (head.find_first_not_of(" \t\r\n") == head.npos) return InputError("the file is empty");
  if (IsArchive(head))
    return InputError("this is an archive, and is read only where it is named. Open it by itself");
  return InputError(
      "this is not a trace: it is not JSON, a Perfetto trace, an XPlane, a profiler's database or "
      "CSV, a memory snapshot or sampled stacks");
}

// PyTorch and our own exports say in this member what the clock counts from.
void ReadClockBase(Source& source) {
  if (const auto base = source.metadata.extract(std::string(kClockBaseKey))) {
    const Json value = Json::parse(base.mapped(), nullptr, false);
    source.clock_base = ParseInteger(ValueText(value)).value_or(0);
  }
  if (source.clock_base < 0 || source.clock_base > int64_t{1} << 62) source.clock_base = 0;
}

// A pipe's time moves with each write, so only a plain file has one.
std::filesystem::file_time_type WriteTime(const std::filesystem::path& path) {
  std::error_code ignored;
  return is_regular_file(path, ignored) ? last_write_time(path, ignored)
                                        : std::filesystem::file_time_type();
}

}  // namespace

bool LooksLikeTrace(ByteSource& bytes) {
  const std::string_view head = bytes.Peek(kHeadBytes);
  // A program is text, and `ReadTrace` has the better words for what is not.
  return FindImporter(head) != nullptr || IsArchive(head) ||
         AdviceOnFile(head, bytes.plain_file()) || !bytes.damage().empty() || head.empty();
}

bool HasSlicesFromStart(ByteSource& bytes) {
  const Importer* importer = FindImporter(bytes.Peek(kHeadBytes));
  return importer != nullptr && importer->is_timeline_from_start;
}

TraceReader::TraceReader(const std::filesystem::path& path, const std::string& member,
                         Detail detail)
    : builder_(detail) {
  builder_.source() = {.path = path,
                       .label = (member.empty() ? path : std::filesystem::path(member)).filename(),
                       .member = member};
}

void TraceReader::Read(ByteSource& bytes, const std::filesystem::path& path,
                       const Progress& progress) {
  NamingFile(path, [&] {
    const auto written = WriteTime(path);
    const std::string_view head = bytes.Peek(kHeadBytes);
    const Importer* importer = FindImporter(head);
    if (importer == nullptr) throw Refusal(bytes, head, path);
    importer->read(bytes, builder_, progress);
    if (!bytes.damage().empty()) builder_.Note(ProblemKind::kDamagedPacking, 1, bytes.damage());
    if (WriteTime(path) != written) builder_.Note(ProblemKind::kChangedWhileRead);
  });
}

Trace TraceReader::Finish(const Progress& progress) && {
  ReadClockBase(builder_.source());
  return FinishWithDialects(std::move(builder_), progress);
}

Trace ReadTrace(ByteSource& bytes, const std::filesystem::path& path, Detail detail,
                const Progress& progress) {
  TraceReader reader(path, "", detail);
  reader.Read(bytes, path, progress);
  return NamingFile(path, [&] { return std::move(reader).Finish(progress); });
}

Trace ReadTraceFile(const std::filesystem::path& path, Detail detail, const Progress& progress) {
  ByteSource bytes = ByteSource::Open(path, kMaxTraceBytes);
  return ReadTrace(bytes, path, detail, progress);
}

}  // namespace loopscope::inline formats
