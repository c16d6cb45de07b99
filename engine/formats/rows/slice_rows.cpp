#include "formats/rows/slice_rows.h"

#include <array>

#include "formats/exported.h"
#include "support/json_scanner.h"
#include "trace/slice_args.h"

namespace loopscope::inline formats {
namespace {

struct RowKind {
  std::string_view name;
  uint8_t flags;
};
constexpr auto kRowKinds = std::to_array<RowKind>({
    {"host", 0},
    {"device", slice_flag::kOnDevice},
    {"instant", slice_flag::kInstant},
    {"async", slice_flag::kAsync},
    {"async_instant", slice_flag::kAsync | slice_flag::kInstant},
});
constexpr uint8_t kKindFlags = slice_flag::kOnDevice | slice_flag::kInstant | slice_flag::kAsync;

SliceRow::Number NumberIf(bool is_known, int64_t value) {
  return is_known ? SliceRow::Number(value) : std::nullopt;
}

}  // namespace

std::string_view RowKindName(uint8_t flags) {
  const auto* kind = std::ranges::find(kRowKinds, flags & kKindFlags, &RowKind::flags);
  return kind != kRowKinds.end() ? kind->name : "";
}

void ForEachSliceRow(const Trace& trace, const Progress& progress,
                     const std::function<void(const SliceRow&)>& visit) {
  using namespace slice_flag;
  std::vector<std::array<std::string, 3>> titles;  // Of each track: pid, process and thread.
  titles.reserve(trace.tracks.size());
  for (const Track& track : trace.tracks) {
    titles.push_back({ExportedProcess(trace, track.process).pid, trace.ProcessTitle(track.process),
                      track.Title()});
  }
  SliceArgs args(trace);
  const Trace::Slices& slices = trace.slices;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    progress.ReportEvery(Activity::Stage::kWriting, slice, trace.size());
    const auto& [pid, process, thread] = titles[slices.track[slice]];
    const bool has_duration = !trace.Has(slice, kNoDuration | kUnfinished);
    const SliceId launch = trace.LaunchOf(slice);
    visit({.id = slice,
           .start_ns = NumberIf(!trace.Has(slice, kNoStart), slices.start[slice]),
           .duration_ns = NumberIf(has_duration, slices.duration[slice]),
           .self_ns = NumberIf(has_duration, slices.self[slice]),
           .parent_id = NumberIf(slices.parent[slice] != kNoSlice, slices.parent[slice]),
           .launch_id = NumberIf(launch != kNoSlice, launch),
           .unfinished = trace.Has(slice, kUnfinished) ? 1 : 0,
           .name = trace.Name(slice),
           .category = trace.Category(slice),
           .kind = RowKindName(slices.flags[slice]),
           .pid = pid,
           .process = process,
           .tid = trace.tracks[slices.track[slice]].tid,
           .thread = thread,
           .args = args.Text(slice)});
  }
}

void SliceRowReader::NameProcess(std::string_view pid, std::string_view title) {
  Process& process = builder_.ProcessOf(pid);
  if (process.Title() == title) return;
  const std::string own_suffix = fmt::format(" ({})", pid);
  if (title.ends_with(own_suffix)) {
    process.name = title.substr(0, title.size() - own_suffix.size());
  } else {
    (title.starts_with("GPU") ? process.label : process.name) = title;
  }
}

void SliceRowReader::Add(const SliceRow& row) {
  TraceBuilder::Slice slice{builder_.TrackOf(row.pid, row.tid), row.start_ns.value_or(kNoTime),
                            row.duration_ns.value_or(kNoTime), row.name, row.category};
  if (is_named_.size() <= slice.track) is_named_.resize(slice.track + 1);
  if (!is_named_[slice.track]) {
    is_named_[slice.track] = true;
    builder_.track(slice.track).name = row.thread;
    NameProcess(row.pid, row.process);
  }
  const auto* kind = std::ranges::find(kRowKinds, row.kind, &RowKind::name);
  if (kind != kRowKinds.end()) slice.flags = kind->flags;
  if (row.unfinished == 1) {
    slice.flags |= slice_flag::kUnfinished;
    slice.duration = 0;
  }
  if (builder_.wants_all() && !row.args.empty()) {
    const std::string text = Padded(row.args);
    const bool is_object =
        text[0] == '{' && ScanValue(text.data()) == text.data() + row.args.size();
    slice.args =
        is_object ? builder_.AddArgs(row.args) : builder_.AddArgs(JsonText({{"args", row.args}}));
  }
  const SliceId id = builder_.Add(slice);
  if (!builder_.wants_all() || !row.id) return;
  slices_[*row.id] = id;
  if (row.launch_id) AddLink(*row.launch_id, *row.id);
}

void SliceRowReader::Finish() {
  for (const auto& [from, to] : links_) {
    if (slices_.contains(from) && slices_.contains(to))
      builder_.linker().AddLink({slices_[from], slices_[to]});
  }
}

}  // namespace loopscope::inline formats
