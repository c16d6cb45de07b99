#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "trace/region.h"

namespace loopscope {

enum class GroupBy : uint8_t { kName, kCategory, kShape };

struct SummaryRow {
  std::string name;
  std::string shape;  ///< Only when grouping by shape, where a row is a name and a shape.
  int64_t count = 0;
  int64_t total_ns = 0;
  int64_t self_ns = 0;  ///< The total, less the time that slices nested inside cover.
  int64_t min_ns = 0;
  int64_t max_ns = 0;
  SliceId longest = kNoSlice;  ///< In the trace that it came from. A table's row has none.

  void Add(const SummaryRow& other);
};

/// Totals of slices and of the rows of tables, over one trace or several.
class Summary {
 public:
  explicit Summary(GroupBy group_by) : group_by_(group_by) {}

  /// Counts the slices for which `include` holds, or all of them.
  void Add(const Trace& trace, const std::function<bool(SliceId)>& include = nullptr);
  /// Counts only the time that lies in `region`, so that a row cannot exceed what is on screen.
  void AddRegion(const Trace& trace, const Region& region);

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

  GroupBy group_by_;
  int64_t slices_ = 0;
  int64_t async_slices_ = 0;
  int64_t table_rows_ = 0;
  std::map<std::pair<std::string, std::string>, SummaryRow> rows_;
  std::vector<Problem> problems_;
};

}  // namespace loopscope
