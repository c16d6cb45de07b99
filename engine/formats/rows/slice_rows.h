#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// A slice as a row of a CSV file or of a database. docs/export.md describes the columns.
struct SliceRow {
  using Number = std::optional<int64_t>;

  Number id, start_ns, duration_ns, self_ns, parent_id, launch_id, unfinished;
  std::string_view name, category, kind, pid, process, tid, thread, args;

  /// The one list of the columns: calls `visit(name, field)` for each.
  static void Columns(auto& row, const auto& visit) {
    visit("id", row.id), visit("name", row.name), visit("category", row.category);
    visit("kind", row.kind), visit("start_ns", row.start_ns), visit("duration_ns", row.duration_ns);
    visit("self_ns", row.self_ns), visit("unfinished", row.unfinished), visit("pid", row.pid);
    visit("process", row.process), visit("tid", row.tid), visit("thread", row.thread);
    visit("parent_id", row.parent_id), visit("launch_id", row.launch_id), visit("args", row.args);
  }
};

/// The column `kind` of a slice with these flags. It is empty for flags that no slice has.
std::string_view RowKindName(uint8_t flags);

void ForEachSliceRow(const Trace& trace, const Progress& progress,
                     const std::function<void(const SliceRow&)>& visit);

/// Makes slices of rows, which may have been sorted or filtered since they were written.
class SliceRowReader {
 public:
  explicit SliceRowReader(TraceBuilder& builder) : builder_(builder) {}

  void Add(const SliceRow& row);
  /// By the rows' ids.
  void AddLink(int64_t from, int64_t to) { links_.emplace_back(from, to); }
  void NameProcess(std::string_view pid, std::string_view title);
  void Finish();

 private:
  TraceBuilder& builder_;
  std::unordered_map<int64_t, SliceId> slices_;
  std::vector<std::pair<int64_t, int64_t>> links_;
  std::vector<bool> is_named_;
};

}  // namespace loopscope::inline formats
