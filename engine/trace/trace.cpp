#include "trace/trace.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::inline trace {
namespace {

bool IsNumber(std::string_view id) {
  return !id.empty() && id.find_first_not_of("-0123456789") == std::string_view::npos;
}

}  // namespace

std::string Process::Title() const {
  // PyTorch gives each GPU the name of the Python process, and says what it is in the label.
  if (label.starts_with("GPU")) return label;
  if (!IsNumber(pid)) return !name.empty() ? name : (pid.empty() ? "No process" : pid);
  return name.empty() ? "Process " + pid : fmt::format("{} ({})", name, pid);
}

bool Trace::is_of_stacks() const {
  return tracks.empty() &&
         std::ranges::any_of(sources, [](const Source& one) { return one.stacks != nullptr; });
}

bool Trace::Contains(SliceKind kind) const {
  return std::ranges::find(slices.kind, kind) != slices.kind.end();
}

bool Trace::is_of_snapshots() const {
  return tracks.empty() &&
         std::ranges::any_of(sources, [](const Source& one) { return one.memory != nullptr; });
}

std::string Track::Title() const {
  if (!name.empty()) return name;
  if (tid == kConcurrent) return "async";
  return IsNumber(tid) ? "Thread " + tid : (tid.empty() ? "No thread" : tid);
}

std::string Trace::ProcessTitle(uint32_t process) const {
  const std::string title = processes[process].Title();
  return sources.size() > 1 ? fmt::format("{}: {}", sources[processes[process].source].label, title)
                            : title;
}

std::string Trace::TrackPath(TrackId track) const {
  return fmt::format("{} / {}", ProcessTitle(tracks[track].process), tracks[track].Title());
}

SliceId Trace::Neighbour(SliceId slice, int direction) const {
  if (Has(slice, slice_flag::kNoStart)) return kNoSlice;
  const std::vector<SliceId>& lane = tracks[slices.track[slice]].lanes[slices.lane[slice]].slices();
  const std::ptrdiff_t next = std::ranges::lower_bound(lane, slice) - lane.begin() + direction;
  return next >= 0 && next < std::ssize(lane) ? lane[next] : kNoSlice;
}

SliceId Trace::LaunchOf(SliceId slice) const {
  const std::span<const Link> links = launches.To(slice);
  return links.empty() ? kNoSlice : links.front().from;
}

SliceId Trace::CallerOf(SliceId slice) const {
  const std::span<const Link> early = early_calls.From(slice);
  return early.empty() ? slices.parent[slice] : early.back().to;
}

SliceId Trace::OperatorAround(SliceId slice) const {
  while (slice != kNoSlice && Kind(slice) > SliceKind::kAnnotation) slice = CallerOf(slice);
  return slice != kNoSlice && MarksStep(slice) ? kNoSlice : slice;
}

std::vector<SliceId> Trace::LaunchedBy(SliceId slice) const {
  std::vector<SliceId> work;
  for (const Link& early : early_calls.To(slice)) {
    for (const Link& link : launches.From(early.from)) work.push_back(link.to);
  }
  const std::span<const Link> all = launches.all();
  for (auto link = std::ranges::lower_bound(all, slice, {}, &Link::from);
       link != all.end() && slices.start[link->from] <= End(slice); ++link) {
    SliceId around = link->from;
    while (around > slice) around = slices.parent[around];
    if (around == slice) work.push_back(link->to);
  }
  return work;
}

}  // namespace loopscope::inline trace
