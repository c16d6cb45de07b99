#include "analysis/summary.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "trace/slice_args.h"

namespace loopscope {
namespace {

int64_t SaturatingSum(int64_t a, int64_t b) {
  return std::min(a, std::numeric_limits<int64_t>::max() - b) + b;
}

int64_t TimeInside(const Trace& trace, SliceId slice, const Region& region) {
  const int64_t start = trace.slices.start[slice];
  return std::max<int64_t>(0, std::min(start + trace.slices.duration[slice], region.end) -
                                  std::max(start, region.begin));
}

// Only the few slices that cross an edge of the region need this.
int64_t SelfTimeInside(const Trace& trace, SliceId slice, const Region& region) {
  int64_t self = TimeInside(trace, slice, region);
  if (self == 0) return 0;
  Region rest{std::max(region.begin, trace.slices.start[slice]),
              std::min(region.end, trace.End(slice))};
  std::vector<SliceId> children;
  for (const Lane& lane : trace.tracks[trace.slices.track[slice]].lanes |
                              std::views::drop(trace.slices.lane[slice] + 1)) {
    std::ranges::copy_if(lane.Overlapping(trace, rest.begin, rest.end),
                         std::back_inserter(children),
                         [&](SliceId other) { return trace.slices.parent[other] == slice; });
  }
  std::ranges::sort(children);
  for (const SliceId child : children) {
    self -= TimeInside(trace, child, rest);
    rest.begin = std::max(rest.begin, trace.slices.start[child] + trace.slices.duration[child]);
  }
  return self;
}

}  // namespace

void SummaryRow::Add(const SummaryRow& other) {
  min_ns = count == 0 ? other.min_ns : std::min(min_ns, other.min_ns);
  if (count == 0 || other.max_ns > max_ns)
    std::tie(max_ns, longest) = std::pair(other.max_ns, other.longest);
  count += other.count;
  total_ns = SaturatingSum(total_ns, other.total_ns);
  self_ns = SaturatingSum(self_ns, other.self_ns);
}

// Adds up one trace by the ids of its strings, which is much faster than by the strings.
class Summary::Tally {
 public:
  Tally(Summary& summary, const Trace& trace)
      : summary_(summary), trace_(trace), args_(trace), rows_by_string_(trace.strings.size()) {}

  void Add(SliceId slice, int64_t total, int64_t self) {
    if (!trace_.Counts(slice)) {
      summary_.async_slices_ += trace_.Has(slice, slice_flag::kInstant) ? 0 : 1;
      return;
    }
    ++summary_.slices_;
    one_.total_ns = one_.min_ns = one_.max_ns = total;
    one_.self_ns = self;
    one_.longest = slice;
    RowOf(slice).Add(one_);
  }

 private:
  SummaryRow& RowOf(SliceId slice) {
    if (summary_.group_by_ == GroupBy::kShape)
      return summary_.rows_[{trace_.Name(slice), args_.Shape(slice)}];
    const Trace::Slices& slices = trace_.slices;
    const StringId key =
        (summary_.group_by_ == GroupBy::kName ? slices.name : slices.category)[slice];
    if (rows_by_string_[key] == nullptr)
      rows_by_string_[key] = &summary_.rows_[{trace_.strings[key], ""}];
    return *rows_by_string_[key];
  }

  Summary& summary_;
  const Trace& trace_;
  SliceArgs args_;
  std::vector<SummaryRow*> rows_by_string_;
  SummaryRow one_{.count = 1};
};

void Summary::Add(const Trace& trace, const std::function<bool(SliceId)>& include) {
  Tally tally(*this, trace);
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (!include || include(slice))
      tally.Add(slice, trace.slices.duration[slice], trace.slices.self[slice]);
  }
  for (const Table& table : trace.tables) {
    for (const Table::Row& row : table.rows) {
      const int64_t mean = row.total_ns / row.count;
      rows_[{group_by_ == GroupBy::kCategory ? row.category : row.name,
             group_by_ == GroupBy::kShape ? row.shape : ""}]
          .Add({"", "", row.count, row.total_ns, row.total_ns, mean, mean});
      ++table_rows_;
    }
  }
  AddProblems(trace.problems);
}

void Summary::AddRegion(const Trace& trace, const Region& region) {
  Tally tally(*this, trace);
  const Trace::Slices& slices = trace.slices;
  for (SliceId slice = 0; slice < trace.size() && slices.start[slice] <= region.end; ++slice) {
    if (!region.Holds(trace, slice)) continue;
    const int64_t total = TimeInside(trace, slice, region);
    const bool is_whole = total == slices.duration[slice];
    tally.Add(slice, total, is_whole ? slices.self[slice] : SelfTimeInside(trace, slice, region));
  }
}

std::vector<SummaryRow> Summary::Rows() const {
  std::vector<SummaryRow> rows;
  rows.reserve(rows_.size());
  for (const auto& [key, row] : rows_) {
    SummaryRow& named = rows.emplace_back(row);
    std::tie(named.name, named.shape) = key;
  }
  std::ranges::stable_sort(rows, std::greater(), &SummaryRow::total_ns);
  return rows;
}

}  // namespace loopscope
