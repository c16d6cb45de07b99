#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "trace/trace.h"

namespace loopscope {

enum class GroupBy : uint8_t { kName, kCategory, kShape };

struct SummaryRow {
  std::string name;
  std::string shape;  ///< Only when grouping by shape, where a row is a name and a shape.
  int64_t count = 0;
  int64_t total_ns = 0;
  int64_t self_ns = 0;  ///< The total, less the time of slices nested directly inside.
  int64_t min_ns = 0;
  int64_t max_ns = 0;
};

/// Totals of slices, over one trace or several.
class Summary {
 public:
  explicit Summary(GroupBy group_by) : group_by_(group_by) {}

  /// Counts the slices for which `include` holds, or all of them.
  void Add(const Trace& trace, const std::function<bool(SliceId)>& include = nullptr);

  int64_t slices() const { return slices_; }
  const std::vector<Problem>& problems() const { return problems_; }
  /// Largest total first.
  std::vector<SummaryRow> Rows() const;

 private:
  GroupBy group_by_;
  int64_t slices_ = 0;
  std::map<std::pair<std::string, std::string>, SummaryRow> rows_;
  std::vector<Problem> problems_;
};

/// The self time of every slice.
std::vector<int64_t> SelfTimes(const Trace& trace);

}  // namespace loopscope
