#include "trace/trace_builder.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/parallel.h"
#include "trace/device_audit.h"
#include "trace/nesting.h"
#include "trace/slice_order.h"
#include "trace/track_order.h"

namespace loopscope::inline trace {
namespace {

constexpr int64_t kYearNanos = int64_t{365} * 24 * 3600 * 1'000'000'000;
// Within this, a start, a duration and a shift add up without overflow.
constexpr int64_t kLargestTime = int64_t{1} << 62;

bool IsUsableTime(int64_t time) { return time > -kLargestTime && time < kLargestTime; }

// For a column that stays empty until a slice has a value for it.
template <class T>
void SetSparse(std::vector<T>& column, SliceId slice, T value, T none) {
  if (value == none) return;
  if (std::ssize(column) <= slice) column.resize(slice + 1, none);
  column[slice] = value;
}

}  // namespace

void TraceBuilder::Reserve(size_t more, size_t expected) {
  Trace::Slices& columns = trace_.slices;
  const size_t needed = columns.start.size() + more;
  if (needed <= columns.start.capacity()) return;
  constexpr size_t kMaxOnTrust = 1 << 24;  // A compressed file may promise billions.
  const size_t room = std::max(needed + needed / 2, std::min({expected, 64 * needed, kMaxOnTrust}));
  const auto reserve = [room](auto&... column) { (column.reserve(room), ...); };
  reserve(columns.start, columns.duration, columns.track, columns.name, columns.category,
          columns.flags, columns.kind);
  if (wants_all()) reserve(columns.args, columns.purpose);
}

void TraceBuilder::AddSource(Source source) {
  if (std::exchange(first_source_unused_, false)) trace_.sources.clear();
  trace_.sources.push_back(std::move(source));
}

uint32_t TraceBuilder::ProcessIndex(std::string_view pid) {
  const auto source = static_cast<uint32_t>(trace_.sources.size() - 1);
  const uint32_t index = process_keys_.Intern(fmt::format("{} {}", source, pid));
  if (index == trace_.processes.size()) trace_.processes.push_back({source, std::string(pid)});
  return index;
}

TrackId TraceBuilder::TrackOf(std::string_view pid, std::string_view tid) {
  const size_t source = trace_.sources.size();
  key_.assign(reinterpret_cast<const char*>(&source), sizeof source);
  key_.append(pid).append(1, '\0').append(tid);
  const TrackId id = track_keys_.Intern(key_);
  if (id == trace_.tracks.size()) trace_.tracks.push_back({ProcessIndex(pid), std::string(tid)});
  return id;
}

TrackId TraceBuilder::CounterOf(std::string_view pid, std::string_view name) {
  const TrackId id = TrackOf(pid, fmt::format("counter {}", name));
  if (!track(id).counter) {
    track(id).counter.emplace();
    track(id).name = name;
  }
  return id;
}

TraceBuilder::Words TraceBuilder::WordsOf(std::string_view name, std::string_view category) {
  if (trace_.strings[last_category_] != category) last_category_ = trace_.strings.Intern(category);
  return {trace_.strings.Intern(name), last_category_};
}

SliceId TraceBuilder::Add(const Slice& slice) {
  const SliceId id = size();
  if (id == kMaxSlices)
    throw InputError("the trace has more than {} slices, which is the limit", kMaxSlices);
  const bool has_start = IsUsableTime(slice.start);
  const bool has_duration = slice.duration >= 0 && slice.duration <= kYearNanos;
  const Words words = slice.words ? *slice.words : WordsOf(slice.name, slice.category);

  Trace::Slices& columns = trace_.slices;
  columns.start.push_back(has_start ? slice.start : 0);
  columns.duration.push_back(has_duration ? slice.duration : 0);
  columns.track.push_back(slice.track);
  columns.name.push_back(words.name);
  columns.category.push_back(words.category);
  columns.flags.push_back(slice.flags | (has_start ? 0 : slice_flag::kNoStart) |
                          (has_duration ? 0 : slice_flag::kNoDuration));
  const bool is_on_device = (slice.flags & slice_flag::kOnDevice) != 0;
  columns.kind.push_back(
      slice.kind.value_or(is_on_device ? SliceKind::kCompute : SliceKind::kOperator));
  if (wants_all()) {
    columns.args.push_back(slice.args);
    columns.purpose.push_back(slice.purpose);
  }
  SetSparse(columns.frame, id, slice.frame, kNoFrame);
  return id;
}

std::vector<TraceBuilder::Edge>& TraceBuilder::EdgesOf(uint32_t group) {
  if (edges_.size() <= group) edges_.resize(group + 1);
  return edges_[group];
}

SliceId TraceBuilder::Begin(uint32_t group, Slice slice) {
  const bool has_start = IsUsableTime(slice.start);
  slice.duration = 0;
  if (has_start) slice.flags |= slice_flag::kUnfinished;
  const SliceId id = Add(slice);
  // Without a time it keeps its place in the file, so that its end does not close another slice.
  std::vector<Edge>& edges = EdgesOf(group);
  edges.push_back({has_start ? slice.start : (edges.empty() ? kNoTime : edges.back().time), id});
  return id;
}

void TraceBuilder::End(uint32_t group, int64_t time, ArgsId args, std::string_view name) {
  std::vector<Edge>& edges = EdgesOf(group);
  const Edge edge{time, kNoSlice, args, name.empty() ? no_name_ : trace_.strings.Intern(name)};
  edges.push_back(edge);
  if (!IsUsableTime(time)) {
    edges.back().time = edges.size() > 1 ? edges[edges.size() - 2].time : kNoTime;
    edges.back().begin = kTimelessEnd;
  }
}

void TraceBuilder::Close(SliceId slice, const Edge& end) {
  Trace::Slices& columns = trace_.slices;
  columns.flags[slice] &= ~slice_flag::kUnfinished;
  SetSparse(columns.end_args, slice, end.end_args, kNoArgs);
  if (trace_.Has(slice, slice_flag::kNoStart | slice_flag::kNoDuration)) return;
  if (end.begin == kTimelessEnd || end.time - columns.start[slice] > kYearNanos) {
    columns.flags[slice] |= slice_flag::kNoDuration;
  } else {
    columns.duration[slice] = end.time - columns.start[slice];
  }
}

// In a thread that is otherwise in order and far from zero, a zero is a clock that was not read.
// Such an edge keeps its place in the file, and its slice gets no duration.
void TraceBuilder::PlaceZeroEdges(std::vector<Edge>& edges) {
  constexpr int64_t kFarFromZero = int64_t{60} * 1'000'000'000;
  int64_t latest = kFarFromZero;
  for (const Edge& edge : edges) {
    if (edge.time != 0 && edge.time < std::exchange(latest, edge.time)) return;
  }
  for (size_t i = 1; i < edges.size(); ++i) {
    if (edges[i].time != 0 || edges[i - 1].time == 0) continue;
    edges[i].time = edges[i - 1].time;
    if (edges[i].begin < 0) {
      edges[i].begin = kTimelessEnd;
    } else {
      trace_.slices.flags[edges[i].begin] |= slice_flag::kNoDuration;
    }
  }
}

void TraceBuilder::PairEdges() {
  std::vector<SliceId> open;
  for (std::vector<Edge>& edges : edges_) {
    if (!std::ranges::is_sorted(edges, {}, &Edge::time)) {
      PlaceZeroEdges(edges);
      std::ranges::stable_sort(edges, {}, &Edge::time);
    }
    open.clear();
    for (const Edge& edge : edges) {
      if (edge.begin >= 0) {
        open.push_back(edge.begin);
      } else if (open.empty()) {
        Note(ProblemKind::kUnmatchedEnds);
      } else {
        auto closed = open.rbegin();
        if (edge.end_name != no_name_) {
          closed = std::ranges::find_if(open.rbegin(), open.rend(), [&](SliceId slice) {
            return trace_.slices.name[slice] == edge.end_name;
          });
          if (closed == open.rend()) closed = open.rbegin();
        }
        Close(*closed, edge);
        open.erase(std::prev(closed.base()));
      }
    }
  }
  edges_ = {};
}

void TraceBuilder::AddSample(TrackId counter, int64_t time, double value) {
  std::optional<Counter>& samples = track(counter).counter;
  if (!samples || !IsUsableTime(time) || !std::isfinite(value))
    return Note(ProblemKind::kBadCounters);
  samples->Add({time, value});
}

void TraceBuilder::AddTable(Table table) {
  table.source = static_cast<uint32_t>(trace_.sources.size() - 1);
  trace_.tables.push_back(std::move(table));
}

void TraceBuilder::MoveSlices(const std::vector<SliceId>& old_ids) {
  if (!linker_.names_slices() && !trace_.meaning.has_rows()) return;
  std::vector<SliceId> new_ids(old_ids.size());
  for (size_t i = 0; i < old_ids.size(); ++i) new_ids[old_ids[i]] = static_cast<SliceId>(i);
  linker_.MoveSlices(new_ids);
  trace_.meaning.MoveSlices(new_ids);
}

Trace TraceBuilder::Finish(const Progress& progress, Interpreter* interpreter) && {
  const auto report = [&](int64_t step) {
    progress.Report({.stage = Activity::Stage::kIndexing, .done = step, .total = 3});
  };
  report(0);
  PairEdges();
  Trace::Slices& columns = trace_.slices;
  if (!columns.end_args.empty()) columns.end_args.resize(size(), kNoArgs);
  if (!columns.frame.empty()) columns.frame.resize(size(), kNoFrame);
  trace_.args.Seal();
  if (interpreter != nullptr) interpreter->Classify(trace_);
  linker_.MoveTracks(OrderTracks(trace_, joined_), trace_);
  MoveSlices(SortSlices(trace_));
  report(1);
  FindExtent(trace_);
  NestSlices(trace_, wants_all());
  report(2);
  if (wants_all()) {
    IndexLanes(trace_);
    std::move(linker_).Resolve(trace_);
    if (interpreter != nullptr) interpreter->Describe(trace_);
    trace_.meaning.Sort();
    AuditLaunches(trace_);
  }
  FlagImpossibleWork(trace_);
  return std::move(trace_);
}

}  // namespace loopscope::inline trace
