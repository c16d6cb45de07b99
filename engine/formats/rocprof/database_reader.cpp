#include "formats/rocprof/database_reader.h"

#include <re2/re2.h>

#include <algorithm>
#include <unordered_map>

#include "formats/rocprof/records.h"
#include "support/text.h"

// Each process has its own tables, whose names end in its UUID. Schema 4 moves a record's times and
// its place into tables of their own. A call and its work share the `stack_id` of their events,
// which is rocprofv3's internal correlation. `correlation_id` is the user's own.

namespace loopscope::inline formats {
namespace {

std::vector<std::string> RocpdSuffixes(Database& database) {
  static const RE2 kDispatches(R"(rocpd_kernel_dispatch([\w-]*))");
  std::vector<std::string> suffixes;
  for (const std::string& table : database.Tables()) {
    if (std::string suffix; RE2::FullMatch(table, kDispatches, &suffix)) suffixes.push_back(suffix);
  }
  return suffixes;
}

class RocpdReader {
 public:
  RocpdReader(Database& database, std::string suffix, TraceBuilder& builder,
              RocprofRecords& records, const Progress& progress)
      : database_(database),
        suffix_(std::move(suffix)),
        builder_(builder),
        records_(records),
        progress_(progress) {}

  void Read() {
    ReadNames();
    ForEachRow("info_agent", Whole("info_agent"), [&](const Statement& row) {
      if (row.Text("type") == "GPU")
        records_.DescribeGpu(Id(row, "id"), Id(row, "type_index"), row.Text("product_name"));
    });
    ForEachRow("region", Records("region", {}, "r.name_id, e.category_id, e.extdata"),
               [&](const Statement& row) { ReadRegion(row); });
    ForEachRow("kernel_dispatch",
               Records("kernel_dispatch", {"agent_id", "queue_id", "stream_id"},
                       "r.kernel_id, r.grid_size_x, r.grid_size_y, r.grid_size_z, "
                       "r.workgroup_size_x, r.workgroup_size_y, r.workgroup_size_z"),
               [&](const Statement& row) { ReadDispatch(row); });
    ForEachRow(
        "memory_copy",
        Records("memory_copy", {"stream_id"}, "r.name_id, r.src_agent_id, r.dst_agent_id, r.size"),
        [&](const Statement& row) {
          records_.AddCopy(RecordOf(row), strings_[Id(row, "name_id")],
                           {Id(row, "src_agent_id"), Id(row, "dst_agent_id"), row.Integer("size")});
        });
  }

 private:
  using Names = std::unordered_map<int64_t, std::string>;

  static int64_t Id(const Statement& row, std::string_view column) {
    return row.Integer(column).value_or(0);
  }

  bool Has(std::string_view table) const {
    return std::ranges::count(tables_, fmt::format("rocpd_{}{}", table, suffix_)) > 0;
  }
  // A table that is missing gets a name that fails, since a view of its name could take any time.
  std::string Named(std::string_view table) const {
    return fmt::format(R"("{}_{}{}")", Has(table) ? "rocpd" : "sqlite_missing", table, suffix_);
  }
  std::string Whole(std::string_view table) const { return "SELECT * FROM " + Named(table); }

  // The query for a table of records, which gives the same columns in either schema.
  std::string Records(std::string_view table, std::initializer_list<std::string_view> places,
                      std::string_view columns) const {
    const bool is_split = Has("timestamp");
    std::string sql = is_split ? R"(SELECT s.value AS start, f.value AS "end", t.pid, t.tid)"
                               : R"(SELECT r.start, r."end", r.pid, r.tid)";
    sql += ", e.stack_id";
    for (const std::string_view place : places)
      sql += fmt::format(", {}.{}", is_split ? "t" : "r", place);
    sql += fmt::format(", {} FROM {} r LEFT JOIN {} e ON e.rowid = r.event_id", columns,
                       Named(table), Named("event"));
    if (!is_split) return sql;
    return sql +
           fmt::format(
               " LEFT JOIN {0} s ON s.rowid = r.start_id LEFT JOIN {0} f ON f.rowid = r.end_id"
               " LEFT JOIN {1} t ON t.rowid = r.track_id",
               Named("timestamp"), Named("track"));
  }

  template <class Visit>
  void ForEachRow(std::string_view table, const std::string& sql, const Visit& visit) {
    if (!Has(table)) return;
    try {
      for (Statement row = database_.Prepare(sql); row.Step();) {
        progress_.ReportEvery(Activity::Stage::kReading, ++rows_, 0);
        visit(row);
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kInput || builder_.size() == kMaxSlices) throw;
      builder_.Note(ProblemKind::kUnreadable, 1,
                    fmt::format("rocpd_{}: {}", table, error.message()));
    }
  }

  void ReadNames() {
    const auto read = [&](std::string_view table, std::string_view column, Names& names) {
      ForEachRow(table, Whole(table),
                 [&](const Statement& row) { names[Id(row, "id")] = row.Text(column); });
    };
    read("string", "string", strings_);
    read("info_category", "name", categories_);
    read("info_kernel_symbol", "display_name", kernels_);
    ForEachRow("info_process", Whole("info_process"),
               [&](const Statement& row) { processes_[Id(row, "id")] = Id(row, "pid"); });
    ForEachRow("info_thread", Whole("info_thread"),
               [&](const Statement& row) { threads_[Id(row, "id")] = Id(row, "tid"); });
    ForEachRow("info_node", Whole("info_node"), [&](const Statement& row) {
      builder_.source().metadata["host_name"] = JsonText(row.Text("hostname"));
    });
  }

  RocprofRecord RecordOf(const Statement& row) {
    const int64_t process = Id(row, "pid");
    const int64_t thread = Id(row, "tid");
    return {row.Integer("start").value_or(kNoTime),
            row.Integer("end").value_or(kNoTime),
            processes_.try_emplace(process, process).first->second,
            threads_.try_emplace(thread, thread).first->second,
            Id(row, "stack_id"),
            Id(row, "stream_id")};
  }

  // A marker's region is named after the call that made it, and its event has the user's text.
  void ReadRegion(const Statement& row) {
    const std::string& domain =
        (categories_.empty() ? strings_ : categories_)[Id(row, "category_id")];
    std::string message;
    if (const std::string_view data = row.Text("extdata"); data.find("message") != data.npos) {
      const Json parsed = Json::parse(data, nullptr, false);
      if (parsed.contains("message") && parsed["message"].is_string()) message = parsed["message"];
    }
    records_.AddCall(RecordOf(row), domain,
                     message.empty() ? strings_[Id(row, "name_id")] : message);
  }

  void ReadDispatch(const Statement& row) {
    std::string& kernel = kernels_[Id(row, "kernel_id")];
    if (kernel.empty()) kernel = fmt::format("kernel {}", Id(row, "kernel_id"));
    RocprofDispatch dispatch{Id(row, "agent_id"), Id(row, "queue_id")};
    if (builder_.wants_all()) {
      dispatch.work_items = {Id(row, "grid_size_x"), Id(row, "grid_size_y"),
                             Id(row, "grid_size_z")};
      dispatch.workgroup = {Id(row, "workgroup_size_x"), Id(row, "workgroup_size_y"),
                            Id(row, "workgroup_size_z")};
    }
    records_.AddDispatch(RecordOf(row), kernel, dispatch);
  }

  Database& database_;
  std::string suffix_;
  TraceBuilder& builder_;
  RocprofRecords& records_;
  const Progress& progress_;
  std::vector<std::string> tables_ = database_.Tables();
  Names strings_;
  Names categories_;  // Schema 3 has them among the strings.
  Names kernels_;
  std::unordered_map<int64_t, int64_t> processes_;  // The system's ids, by those of their rows.
  std::unordered_map<int64_t, int64_t> threads_;
  int64_t rows_ = 0;
};

}  // namespace

bool IsRocpdDatabase(Database& database) { return !RocpdSuffixes(database).empty(); }

void ReadRocpdDatabase(Database& database, TraceBuilder& builder, const Progress& progress) {
  RocprofRecords records(builder);
  for (const std::string& suffix : RocpdSuffixes(database))
    RocpdReader(database, suffix, builder, records, progress).Read();
}

}  // namespace loopscope::inline formats
