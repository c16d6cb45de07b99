#include "analysis/summary.h"

#include <algorithm>

namespace loopscope {

std::vector<int64_t> SelfTimes(const Trace& trace) {
  std::vector<int64_t> self = trace.slices.duration;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    const SliceId parent = trace.slices.parent[slice];
    // Children that overlap each other can add up to more than their parent.
    if (parent != kNoSlice)
      self[parent] = std::max<int64_t>(0, self[parent] - trace.slices.duration[slice]);
  }
  return self;
}

void Summary::Add(const Trace& trace, const std::function<bool(SliceId)>& include) {
  const std::vector<int64_t> self = SelfTimes(trace);
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (include && !include(slice)) continue;
    const std::string& name =
        group_by_ == GroupBy::kCategory ? trace.Category(slice) : trace.Name(slice);
    const std::string shape(group_by_ == GroupBy::kShape ? trace.Arg(slice, "shape") : "");
    const int64_t duration = trace.slices.duration[slice];
    SummaryRow& row = rows_[{name, shape}];
    if (row.count == 0) row = {.name = name, .shape = shape, .min_ns = duration};
    ++row.count;
    row.total_ns += duration;
    row.self_ns += self[slice];
    row.min_ns = std::min(row.min_ns, duration);
    row.max_ns = std::max(row.max_ns, duration);
    ++slices_;
  }
  for (const Problem& problem : trace.problems) {
    const auto known = std::ranges::find(problems_, problem.kind, &Problem::kind);
    if (known == problems_.end()) {
      problems_.push_back(problem);
    } else {
      known->count += problem.count;
    }
  }
}

std::vector<SummaryRow> Summary::Rows() const {
  std::vector<SummaryRow> rows;
  rows.reserve(rows_.size());
  for (const auto& [key, row] : rows_) rows.push_back(row);
  std::ranges::stable_sort(rows, std::greater(), &SummaryRow::total_ns);
  return rows;
}

}  // namespace loopscope
