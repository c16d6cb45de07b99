#include "formats/export_trace.h"

#include "formats/anonymiser.h"
#include "formats/chrome/writer.h"
#include "formats/exported.h"
#include "formats/rows/slice_csv.h"
#include "formats/rows/slice_database.h"
#include "support/compressor.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

Compression CompressionOf(const std::filesystem::path& path) {
  const std::string extension = Lowered(path.extension().string());
  if (extension == ".gz") return Compression::kGzip;
  return extension == ".zst" ? Compression::kZstd : Compression::kNone;
}

void WriteAs(ExportFormat format, const Trace& trace, const std::filesystem::path& path,
             const Progress& progress) {
  OutputFile file(path);
  if (format == ExportFormat::kSqlite) {
    Database database(file.temporary(), Database::Access::kWrite);
    WriteSliceDatabase(trace, database, progress);
  } else {
    Compressor compressor(CompressionOf(path), [&](std::string_view bytes) { file.Write(bytes); });
    const auto write = [&](std::string_view text) { compressor.Write(text); };
    format == ExportFormat::kCsv
        ? WriteSliceCsv(trace, write, progress)
        : WriteChromeTrace(trace, ExportedMetadata(trace), write, progress);
    compressor.Finish();
  }
  file.Commit();
}

// Every viewer draws a slice, so that is what a mark becomes.
void AddMarks(std::span<const ExportedMark> marks, const Region& part,
              const TraceRewriter* rewriter, TraceBuilder& builder) {
  constexpr std::string_view kMarks = "Marks";
  const TrackId track = builder.TrackOf(kMarks, fmt::format("{}mark", Track::kConcurrent));
  builder.track(track).name = kMarks;
  for (const auto& [begin, end, note] : marks) {
    int64_t length = 0;
    if (end < part.begin || begin > part.end || __builtin_sub_overflow(end, begin, &length))
      continue;
    const std::string name =
        note.empty() ? "Mark" : (rewriter != nullptr ? rewriter->Text(note) : note);
    const uint8_t flags = slice_flag::kAsync | (length == 0 ? slice_flag::kInstant : 0);
    builder.Add({track, begin, length, name, "mark", kNoFrame, kNoArgs, flags});
  }
}

Trace WithOptions(const Trace& trace, const ExportOptions& options, const Progress& progress) {
  const std::unique_ptr<TraceRewriter> rewriter =
      options.anonymise ? MakeAnonymiser(trace) : nullptr;
  const Region part = options.part.value_or(Region());
  TraceBuilder builder;
  AppendTrace(builder, trace, trace.sources, part, rewriter.get());
  if (trace.size() > 0) AddMarks(options.marks, part, rewriter.get(), builder);
  return std::move(builder).Finish(progress);
}

}  // namespace

ExportFormat ExportFormatOf(const std::filesystem::path& path) {
  const bool is_compressed = CompressionOf(path) != Compression::kNone;
  const std::string extension = Lowered((is_compressed ? path.stem() : path).extension().string());
  if (extension == ".json") return ExportFormat::kChromeJson;
  if (extension == ".csv") return ExportFormat::kCsv;
  if (!is_compressed && (extension == ".sqlite" || extension == ".sqlite3" || extension == ".db"))
    return ExportFormat::kSqlite;
  throw InputError(
      "the name must end in .json, .csv or .sqlite, and the first two may be followed by .gz or "
      ".zst")
      .InFile(path);
}

int64_t ExportTrace(const Trace& trace, const std::filesystem::path& path,
                    const ExportOptions& options, const Progress& progress) {
  const ExportFormat format = ExportFormatOf(path);
  const bool is_table = trace.size() == 0 && !trace.tables.empty();
  if (is_table && format != ExportFormat::kCsv)
    throw InputError("a table without start times is no timeline, and is exported only as .csv");
  for (const Source& source : trace.sources) {
    if (IsSameFile(source.path, path))
      throw InputError("the export would replace the file that it is made from").InFile(path);
  }
  std::optional<Trace> changed;
  if (options.part || options.anonymise || !options.marks.empty())
    changed = WithOptions(trace, options, progress);
  const Trace& written = changed ? *changed : trace;
  NamingFile(path, [&] { WriteAs(format, written, path, progress); });
  return is_table ? std::ssize(JoinedTable(written.tables).rows) : written.size();
}

}  // namespace loopscope::inline formats
