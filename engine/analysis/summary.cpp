#include "analysis/summary.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <unordered_map>

#include "analysis/names.h"
#include "analysis/statistics.h"
#include "trace/clipped_time.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

int64_t SaturatingSum(int64_t a, int64_t b) {
  return std::min(a, std::numeric_limits<int64_t>::max() - b) + b;
}

// What PyTorch's NVTX ranges have in their names goes into their shapes.
std::string RowName(const std::string& text, GroupBy group_by) {
  const bool is_plain =
      group_by == GroupBy::kOperator || (group_by == GroupBy::kShape && !ShapeInName(text).empty());
  return is_plain ? PlainName(text) : text;
}

const std::vector<StringId>& KeyColumn(const Trace& trace, GroupBy group_by) {
  return group_by == GroupBy::kCategory ? trace.slices.category : trace.slices.name;
}

std::string_view ShapeOf(const Trace& trace, SliceArgs& args, SliceId slice) {
  const std::string_view shape = args.Shape(slice);
  return shape.empty() ? ShapeInName(trace.Name(slice)) : shape;
}

// For each slice, the time of the work that it launched, or any slice inside it did, in `region`.
std::vector<int64_t> LaunchedTimes(const Trace& trace, const Region& region) {
  if (trace.launches.all().empty()) return {};
  std::vector<int64_t> times(trace.size());
  for (const Link& link : trace.launches.all()) {
    if (region.Holds(trace, link.from)) times[link.from] += trace.slices.duration[link.to];
  }
  for (SliceId slice = trace.size(); slice-- > 0;) {
    if (const SliceId parent = trace.slices.parent[slice]; parent != kNoSlice)
      times[parent] += times[slice];
  }
  for (const auto& [call, caller] : trace.early_calls.all()) times[caller] += times[call];
  return times;
}

}  // namespace

void SummaryRow::Add(const SummaryRow& other) {
  min_ns = count == 0 ? other.min_ns : std::min(min_ns, other.min_ns);
  if (count == 0 || other.max_ns > max_ns)
    std::tie(max_ns, longest) = std::pair(other.max_ns, other.longest);
  count += other.count;
  total_ns = SaturatingSum(total_ns, other.total_ns);
  self_ns = SaturatingSum(self_ns, other.self_ns);
  gpu_ns = SaturatingSum(gpu_ns, other.gpu_ns);
}

void Summary::Entry::Round() const {
  constexpr int64_t kThreeDigits = 1000;
  for (const int64_t ns : std::exchange(durations, {})) {
    int64_t unit = 1;
    while (ns / unit >= kThreeDigits) unit *= 10;
    ++rounded[(ns + unit / 2) / unit * unit];
  }
}

int64_t Summary::Entry::Percentile(double fraction) const {
  if (rounded.empty()) return loopscope::Percentile(durations, fraction);
  Round();
  auto rest = static_cast<int64_t>(PercentileIndex(row.count, fraction));
  for (const auto& [ns, count] : rounded) {
    rest -= count;
    if (rest < 0) return ns;
  }
  return row.max_ns;
}

// Adds up one trace by the ids of its strings, which is much faster than by the strings.
class Summary::Tally {
 public:
  Tally(Summary& summary, const Trace& trace, const Region& region = {})
      : summary_(summary),
        trace_(trace),
        keys_(KeyColumn(trace, summary.group_by_)),
        by_string_(2 * trace.strings.size()) {
    if (summary.group_by_ == GroupBy::kShape) shapes_ = std::make_unique<ShapeTable>(trace);
    if (!summary.with_details_) return;
    launched_ = LaunchedTimes(trace, region);
    if (!launched_.empty()) ForgetNestedLaunches();
    for (const auto& [key, entry] : summary.rows_) entry.Round();
  }

  [[gnu::flatten]] void Add(SliceId slice, int64_t total, int64_t self) {
    if (!trace_.Counts(slice)) {
      summary_.async_slices_ += trace_.Has(slice, slice_flag::kInstant) ? 0 : 1;
      return;
    }
    ++summary_.slices_;
    one_.total_ns = one_.min_ns = one_.max_ns = total;
    one_.self_ns = self;
    one_.longest = slice;
    one_.gpu_ns = launched_.empty() ? 0 : launched_[slice];
    Entry& entry = EntryOf(slice);
    entry.row.Add(one_);
    if (summary_.with_details_) entry.durations.push_back(total);
  }

 private:
  // A slice inside another of its own row must add nothing, since the outer one counts what both
  // launched. To find those in linear time, this walks the tree of the slices that launch anything,
  // and keeps count of the rows that are open around it.
  void ForgetNestedLaunches() {
    StringTable names;
    std::vector<StringId> row_names;
    row_names.reserve(trace_.strings.size());
    for (StringId id = 0; id < trace_.strings.size(); ++id)
      row_names.push_back(names.Intern(RowName(trace_.strings[id], summary_.group_by_)));
    std::vector<SliceId> first_child(trace_.size(), kNoSlice);
    std::vector<SliceId> next_sibling(trace_.size(), kNoSlice);
    SliceId at = kNoSlice;  // The first root.
    for (SliceId slice = trace_.size(); slice-- > 0;) {
      if (launched_[slice] == 0 && first_child[slice] == kNoSlice) continue;
      const SliceId parent = trace_.slices.parent[slice];
      next_sibling[slice] = std::exchange(parent != kNoSlice ? first_child[parent] : at, slice);
    }
    std::unordered_map<uint64_t, int64_t> open;
    const auto open_of = [&](SliceId slice) -> int64_t& {
      return open[PairKey(row_names[keys_[slice]], shapes_ ? shapes_->IdOf(slice) : 0)];
    };
    while (at != kNoSlice) {
      if (open_of(at)++ > 0) launched_[at] = 0;
      SliceId next = first_child[at];
      for (; next == kNoSlice && at != kNoSlice; at = trace_.slices.parent[at]) {
        --open_of(at);
        next = next_sibling[at];
      }
      at = next;
    }
  }

  Entry& EntryOf(SliceId slice) {
    const StringId key = keys_[slice];
    const StringId shape = shapes_ ? shapes_->IdOf(slice) : 0;
    const bool is_on_device = trace_.IsOfDevice(slice);
    const uint32_t sided = 2 * key + (is_on_device ? 1 : 0);
    Entry*& entry = shape == 0 ? by_string_[sided] : by_shape_[PairKey(sided, shape)];
    if (entry == nullptr) entry = &FindEntry(slice, is_on_device);
    return *entry;
  }

  [[gnu::noinline]] Entry& FindEntry(SliceId slice, bool is_on_device) {
    Entry& entry = summary_.rows_[{RowName(trace_.strings[keys_[slice]], summary_.group_by_),
                                   shapes_ ? shapes_->Of(slice) : "", is_on_device}];
    entry.row.is_marker = !is_on_device && trace_.Kind(slice) == SliceKind::kNoWork &&
                          (entry.row.count == 0 || entry.row.is_marker);
    return entry;
  }

  Summary& summary_;
  const Trace& trace_;
  const std::vector<StringId>& keys_;
  std::unique_ptr<ShapeTable> shapes_;
  std::vector<int64_t> launched_;
  std::vector<Entry*> by_string_;
  std::unordered_map<uint64_t, Entry*> by_shape_;
  SummaryRow one_{.count = 1};
};

void Summary::Add(const Trace& trace, const Filter& include) {
  Tally tally(*this, trace);
  for (const SliceId slice : trace.ids()) {
    if (!include || include(slice))
      tally.Add(slice, trace.slices.duration[slice], trace.slices.self[slice]);
  }
  for (const Table& table : trace.tables) {
    if (table.holds == Table::Holds::kNoTimes) continue;
    auto& entries = table.holds == Table::Holds::kLaunches ? launches_ : rows_;
    for (const Table::Row& row : table.rows) {
      const int64_t mean = row.total_ns / row.count;
      Entry& entry = entries[{group_by_ == GroupBy::kCategory ? row.category : row.name,
                              group_by_ == GroupBy::kShape ? row.shape : "",
                              table.holds != Table::Holds::kOperators}];
      entry.row.Add({"", "", row.count, row.total_ns, row.total_ns, mean, mean});
      if (with_details_) entry.rounded[mean] += row.count;
      ++table_rows_;
    }
  }
  AddProblems(trace.problems);
}

void Summary::AddRegion(const Trace& trace, const Region& region, const Filter& include) {
  Tally tally(*this, trace, region);
  for (SliceId slice = 0; slice < trace.size() && trace.slices.start[slice] <= region.end;
       ++slice) {
    if (region.Holds(trace, slice) && (!include || include(slice)))
      tally.Add(slice, TimeInside(trace, slice, region), SelfTimeInside(trace, slice, region));
  }
}

std::vector<SummaryRow> Summary::Rows() const {
  std::vector<SummaryRow> rows;
  rows.reserve(rows_.size());
  for (const auto& [key, entry] : rows_.empty() ? launches_ : rows_) {
    SummaryRow& named = rows.emplace_back(entry.row);
    std::tie(named.name, named.shape, named.is_on_device) = key;
    named.p50_ns = entry.Percentile(0.5);
    named.p99_ns = entry.Percentile(0.99);
  }
  std::ranges::stable_sort(rows, std::greater(), &SummaryRow::total_ns);
  return rows;
}

std::pair<std::string, std::string> RowKeyOf(const Trace& trace, GroupBy group_by, SliceId slice) {
  SliceArgs args(trace);
  return {RowName(trace.strings[KeyColumn(trace, group_by)[slice]], group_by),
          std::string(group_by == GroupBy::kShape ? ShapeOf(trace, args, slice) : "")};
}

std::vector<SliceId> SlicesOfRow(const Trace& trace, GroupBy group_by, const SummaryRow& row,
                                 const Summary::Filter& include) {
  std::vector<bool> is_named(trace.strings.size());
  for (StringId id = 0; id < is_named.size(); ++id)
    is_named[id] = RowName(trace.strings[id], group_by) == row.name;
  const std::vector<StringId>& keys = KeyColumn(trace, group_by);
  SliceArgs args(trace);
  std::vector<SliceId> slices;
  for (const SliceId slice : trace.ids()) {
    if (is_named[keys[slice]] && trace.Counts(slice) &&
        trace.IsOfDevice(slice) == row.is_on_device && (!include || include(slice)) &&
        (group_by != GroupBy::kShape || ShapeOf(trace, args, slice) == row.shape))
      slices.push_back(slice);
  }
  return slices;
}

}  // namespace loopscope::inline analysis
