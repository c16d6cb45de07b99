#include "formats/rows/slice_database.h"

#include "formats/exported.h"
#include "formats/rows/slice_rows.h"
#include "support/json_scanner.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

constexpr int64_t kApplicationId = 0x4C4F4F50;  // "LOOP"
constexpr int64_t kDatabaseVersion = 1;

const char* SqlType(std::string_view /*text*/) { return "TEXT"; }
const char* SqlType(const SliceRow::Number& /*number*/) { return "INTEGER"; }

void ReadColumn(const Statement& row, const char* name, std::string_view& text) {
  text = row.Text(name);
}
void ReadColumn(const Statement& row, const char* name, SliceRow::Number& number) {
  number = row.Integer(name);
}

int64_t Pragma(Database& database, const std::string& name) {
  Statement row = database.Prepare("PRAGMA " + name);
  return row.Step() ? row.Integer(name).value_or(0) : 0;
}

void WriteSlices(const Trace& trace, Database& database, const Progress& progress) {
  std::string columns;
  std::string marks;
  const SliceRow none;
  SliceRow::Columns(none, [&](const char* name, const auto& field) {
    columns +=
        fmt::format("{} {}{}, ", name, SqlType(field), columns.empty() ? " PRIMARY KEY" : "");
    marks += marks.empty() ? "?" : ", ?";
  });
  database.Execute(fmt::format("CREATE TABLE slice ({})", columns.substr(0, columns.size() - 2)));
  Statement insert = database.Prepare(fmt::format("INSERT INTO slice VALUES ({})", marks));
  ForEachSliceRow(trace, progress, [&](const SliceRow& row) {
    int index = 0;
    SliceRow::Columns(
        row, [&](const char* /*name*/, const auto& field) { insert.Bind(++index, field); });
    insert.Run();
  });
}

void ReadOtherTables(Database& database, TraceBuilder& builder, SliceRowReader& reader) {
  for (Statement row = database.SelectAll("flow"); row.Step();)
    reader.AddLink(row.Integer("from_id").value_or(-1), row.Integer("to_id").value_or(-1));
  for (Statement row = database.SelectAll("counter"); row.Step();) {
    reader.NameProcess(row.Text("pid"), row.Text("process"));
    builder.AddSample(builder.CounterOf(row.Text("pid"), row.Text("name")),
                      row.Integer("time_ns").value_or(kNoTime), row.Real("value"));
  }
  for (Statement row = database.SelectAll("metadata"); row.Step();) {
    const std::string_view json = row.Text("json");
    if (const std::string text = Padded(json); ScanValue(text.data()) == text.data() + json.size())
      builder.source().metadata[std::string(row.Text("key"))] = json;
  }
}

}  // namespace

void WriteSliceDatabase(const Trace& trace, Database& database, const Progress& progress) {
  database.Execute(fmt::format(
      "PRAGMA application_id = {}; PRAGMA user_version = {}; BEGIN;"
      "CREATE TABLE flow (from_id INTEGER, to_id INTEGER);"
      "CREATE TABLE counter (name TEXT, time_ns INTEGER, value REAL, pid TEXT, process TEXT);"
      "CREATE TABLE metadata (key TEXT, json TEXT)",
      kApplicationId, kDatabaseVersion));
  WriteSlices(trace, database, progress);
  Statement flow = database.Prepare("INSERT INTO flow VALUES (?, ?)");
  for (const Link& link : trace.flows.all()) flow.Run(int64_t{link.from}, int64_t{link.to});
  Statement counter = database.Prepare("INSERT INTO counter VALUES (?, ?, ?, ?, ?)");
  for (const Track& track : trace.tracks) {
    if (!track.counter) continue;
    const std::string pid = ExportedProcess(trace, track.process).pid;
    const std::string process = trace.ProcessTitle(track.process);
    for (const Counter::Sample& sample : track.counter->samples())
      counter.Run(track.name, sample.time, sample.value, pid, process);
  }
  Statement metadata = database.Prepare("INSERT INTO metadata VALUES (?, ?)");
  for (const auto& [key, json] : ExportedMetadata(trace)) metadata.Run(key, json);
  database.Execute("COMMIT");
}

bool IsSliceDatabase(Database& database) {
  return Pragma(database, "application_id") == kApplicationId;
}

void ReadSliceDatabase(Database& database, TraceBuilder& builder, const Progress& progress) {
  if (Pragma(database, "user_version") > kDatabaseVersion)
    throw InputError("the database was written by a newer Loopscope");
  builder.source().producer = "Loopscope";
  SliceRowReader reader(builder);
  Statement statement = database.SelectAll("slice");
  try {
    while (statement.Step()) {
      SliceRow row;
      SliceRow::Columns(row,
                        [&](const char* name, auto& field) { ReadColumn(statement, name, field); });
      reader.Add(row);
      progress.ReportEvery(Activity::Stage::kReading, builder.size(), 0);
    }
    ReadOtherTables(database, builder, reader);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kInput || builder.size() == kMaxSlices) throw;
    builder.Note(ProblemKind::kUnreadTables, 1, error.message());
  }
  reader.Finish();
}

}  // namespace loopscope::inline formats
