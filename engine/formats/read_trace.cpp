#include "formats/read_trace.h"

#include <fmt/ranges.h>

#include <array>
#include <ranges>

#include "formats/chrome/dialects/interpreter.h"
#include "formats/chrome/reader.h"
#include "formats/exported.h"
#include "formats/limits.h"
#include "formats/nsight/reader.h"
#include "formats/perf/perf_data.h"
#include "formats/perfetto/reader.h"
#include "formats/reports/reports.h"
#include "formats/rows/slice_csv.h"
#include "formats/rows/slice_database.h"
#include "support/file.h"
#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope::inline formats {
namespace {

std::string ShellWord(const std::string& word) {
  const bool is_plain = std::ranges::all_of(word, [](uint8_t c) {
    return std::isalnum(c) != 0 ||
           std::string_view("/._-+").find(static_cast<char>(c)) != std::string_view::npos;
  });
  if (is_plain) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

// What to do about a file that people bring, and that cannot be read as it is.
std::optional<std::string> Advice(std::string_view head, const std::filesystem::path& path) {
  constexpr size_t kTarMagicAt = 257;
  if (head.starts_with("NVIDIA Tegra Profiler Report") || path.extension() == ".nsys-rep" ||
      path.extension() == ".qdrep") {
    return fmt::format(
        "only Nsight Systems can read its reports. Export this one, and open the result: "
        "nsys export --type sqlite -o {} {}",
        ShellWord(std::filesystem::path(path).replace_extension(".sqlite")), ShellWord(path));
  }
  if (IsPerfData(head))
    return "a perf.data has samples, and no slices. Open it alone in the window, or use loopscope "
           "loops, flame, overview or compare";
  if (path.string().ends_with(".xplane.pb"))
    return "this is XLA's own profile. Open the .trace.json.gz file that is written beside it";
  if (head.starts_with("PK\3\4") || head.starts_with("\3757zXZ") || head.starts_with("BZh9") ||
      (head.size() > kTarMagicAt && head.substr(kTarMagicAt).starts_with("ustar")))
    return "this is an archive, or is compressed with neither gzip nor zstd. Unpack it first";
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF"))
    return "the text is UTF-16. Save it as UTF-8";
  if (head.starts_with("version https://git-lfs"))
    return "this is a Git LFS pointer. Fetch the file itself with git lfs pull";
  return std::nullopt;
}

void ReadJson(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  if (ReadChromeTrace(bytes, builder, progress) || ReadJsonReport(builder)) return;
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
  throw InputError(
      "this SQLite database is not a trace: neither Nsight Systems nor Loopscope exported it");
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
  return text.starts_with('{') || text.starts_with('[');
}

struct Importer {
  std::string_view name;  // It completes "the file is not ...".
  bool (*sniff)(std::string_view head);
  void (*read)(ByteSource& bytes, TraceBuilder& builder, const Progress& progress);
};

// The first that recognises a file reads it. Binary formats come before text, because a Perfetto
// trace starts with a line feed, and its next byte may be a brace.
constexpr auto kImporters = std::to_array<Importer>({
    {"an SQLite export", SniffSqlite, ReadSqlite},
    {"a Perfetto trace", StartsWithPackets, ReadPerfettoTrace},
    {"JSON", SniffJson, ReadJson},
    {"a CSV export", IsSliceCsv, ReadSliceCsv},
    {"a CSV report", IsReportCsv, ReadReportCsv},
});

const Importer* FindImporter(std::string_view head) {
  for (const Importer& importer : kImporters) {
    if (importer.sniff(head)) return &importer;
  }
  return nullptr;
}

Error Refusal(const ByteSource& bytes, std::string_view head, const std::filesystem::path& path) {
  if (const std::optional<std::string> advice = Advice(head, path))
    return InputError("{}", *advice);
  if (!bytes.damage().empty()) return InputError("{}", bytes.damage());
  if (head.find_first_not_of(" \t\r\n") == head.npos) return InputError("the file is empty");
  std::vector<std::string_view> names(std::size(kImporters));
  std::ranges::transform(kImporters, names.begin(), &Importer::name);
  return InputError("this is not a trace: it is not {} or {}",
                    fmt::join(names.begin(), names.end() - 1, ", "), names.back());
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

Trace ReadAnyTrace(ByteSource& bytes, const std::filesystem::path& path, Detail detail,
                   const Progress& progress) {
  TraceBuilder builder(detail);
  builder.source() = {path, path.filename()};
  const auto written = WriteTime(path);
  const std::string_view head = bytes.Peek(kHeadBytes);
  const Importer* importer = path.string().ends_with(".xplane.pb") ? nullptr : FindImporter(head);
  if (importer == nullptr) throw Refusal(bytes, head, path);
  importer->read(bytes, builder, progress);
  if (!bytes.damage().empty()) builder.Note(ProblemKind::kDamagedPacking, 1, bytes.damage());
  if (WriteTime(path) != written) builder.Note(ProblemKind::kChangedWhileRead);
  ReadClockBase(builder.source());
  return FinishWithDialects(std::move(builder), progress);
}

}  // namespace

bool LooksLikeTrace(ByteSource& bytes) {
  const std::string_view head = bytes.Peek(kHeadBytes);
  // A program is text, and `ReadTrace` has the better words for what is not.
  return FindImporter(head) != nullptr || Advice(head, bytes.plain_file()) ||
         !bytes.damage().empty() || head.empty();
}

Trace ReadTrace(ByteSource& bytes, const std::filesystem::path& path, Detail detail,
                const Progress& progress) {
  return NamingFile(path, [&] { return ReadAnyTrace(bytes, path, detail, progress); });
}

Trace ReadTraceFile(const std::filesystem::path& path, Detail detail, const Progress& progress) {
  ByteSource bytes = ByteSource::Open(path, kMaxTraceBytes);
  return ReadTrace(bytes, path, detail, progress);
}

}  // namespace loopscope::inline formats
