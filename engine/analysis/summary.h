#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "trace/region.h"

namespace loopscope::inline analysis {

enum class GroupBy : uint8_t {
  kName,
  kCategory,
  kShape,
  kOperator,  ///< The name without its counters.
};

struct SummaryRow {
  std::string name;
  std::string shape;  ///< Only when grouping by shape, where a row is a name and a shape.
  int64_t count = 0;
  int64_t total_ns = 0;
  int64_t self_ns = 0;  ///< The total, less the time that slices nested inside cover.
  int64_t min_ns = 0;
  int64_t max_ns = 0;
  SliceId longest = kNoSlice;  ///< In the trace that it came from. A table's row has none.
  // Only in a summary with details.
  int64_t gpu_ns = 0;  ///< Of the work that its slices, or any inside them, launched.
  int64_t p50_ns = 0;
  int64_t p99_ns = 0;
  /// A name that is on the host and on a device has a row for each.
  bool is_on_device = false;
  bool is_marker = false;  ///< It is on the host and is no work, like the span of a recording.

  void Add(const SummaryRow& other);
};

/// Totals of slices and of the rows of tables, over one trace or several.
class Summary {
 public:
  using Filter = std::function<bool(SliceId)>;

  /// Details need traces that have all of theirs. Percentiles over several traces have three
  /// significant digits, so that memory does not grow with their number.
  explicit Summary(GroupBy group_by, bool with_details = false)
      : group_by_(group_by), with_details_(with_details) {}

  /// Counts the slices for which `include` holds, or all of them.
  void Add(const Trace& trace, const Filter& include = nullptr);
  /// Counts only the time that lies in `region`, so that a row cannot exceed what is on screen.
  void AddRegion(const Trace& trace, const Region& region, const Filter& include = nullptr);

  void AddProblems(const std::vector<Problem>& problems) {
    for (const Problem& problem : problems) MergeProblem(problems_, problem);
  }

  int64_t slices() const { return slices_; }
  /// Slices that belong to no thread. They are in no row.
  int64_t async_slices() const { return async_slices_; }
  int64_t table_rows() const { return table_rows_; }
  const std::vector<Problem>& problems() const { return problems_; }
  /// Largest total first.
  std::vector<SummaryRow> Rows() const;

 private:
  class Tally;

  struct Entry {
    SummaryRow row;
    mutable std::vector<int64_t> durations;      // Of the latest trace, in any order.
    mutable std::map<int64_t, int64_t> rounded;  // How many of the others have each.

    void Round() const;
    int64_t Percentile(double fraction) const;
  };

  GroupBy group_by_;
  bool with_details_;
  int64_t slices_ = 0;
  int64_t async_slices_ = 0;
  int64_t table_rows_ = 0;
  std::map<std::tuple<std::string, std::string, bool>, Entry> rows_;  // By name, shape and side.
  /// Kernels that were measured alone. They count only if there are no other rows.
  std::map<std::tuple<std::string, std::string, bool>, Entry> launches_;
  std::vector<Problem> problems_;
};

/// The name and shape of the row that has a slice. `Trace::IsOfDevice` gives its side.
std::pair<std::string, std::string> RowKeyOf(const Trace& trace, GroupBy group_by, SliceId slice);

/// The slices that `row` adds up, among those for which `include` holds.
std::vector<SliceId> SlicesOfRow(const Trace& trace, GroupBy group_by, const SummaryRow& row,
                                 const Summary::Filter& include);

}  // namespace loopscope::inline analysis
