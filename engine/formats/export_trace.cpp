#include "formats/export_trace.h"

#include "formats/anonymiser.h"
#include "formats/chrome/writer.h"
#include "formats/exported.h"
#include "formats/rows/slice_csv.h"
#include "formats/rows/slice_database.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

void WriteAs(ExportFormat format, const Trace& trace, const std::filesystem::path& path,
             const Progress& progress) {
  OutputFile file(path);
  if (format == ExportFormat::kChromeJson) {
    WriteChromeTrace(
        trace, ExportedMetadata(trace), [&](std::string_view text) { file.Write(text); }, progress);
  } else if (format == ExportFormat::kCsv) {
    WriteSliceCsv(trace, file, progress);
  } else {
    Database database(file.temporary(), Database::Access::kWrite);
    WriteSliceDatabase(trace, database, progress);
  }
  file.Commit();
}

}  // namespace

ExportFormat ExportFormatOf(const std::filesystem::path& path) {
  const std::string extension = Lowered(path.extension().string());
  if (extension == ".json") return ExportFormat::kChromeJson;
  if (extension == ".csv") return ExportFormat::kCsv;
  if (extension == ".sqlite" || extension == ".sqlite3" || extension == ".db")
    return ExportFormat::kSqlite;
  throw InputError("the name must end in .json, .csv or .sqlite").InFile(path);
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
  if (options.part || options.anonymise) {
    const std::unique_ptr<TraceRewriter> rewriter =
        options.anonymise ? MakeAnonymiser(trace) : nullptr;
    changed = Extracted(trace, options.part.value_or(Region()), rewriter.get(), progress);
  }
  const Trace& written = changed ? *changed : trace;
  NamingFile(path, [&] { WriteAs(format, written, path, progress); });
  return is_table ? std::ssize(JoinedTable(written.tables).rows) : written.size();
}

}  // namespace loopscope::inline formats
