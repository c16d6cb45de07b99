#include "trace/device_audit.h"

#include <fmt/format.h>

#include "support/text.h"

namespace loopscope::inline trace {
namespace {

// A runtime call may make a driver call, and only one of the two has the link.
bool SharesALink(const Trace& trace, SliceId launch) {
  const SliceId parent = trace.slices.parent[launch];
  return !trace.LaunchedBy(launch).empty() ||
         (parent != kNoSlice && trace.Kind(parent) == SliceKind::kRuntime);
}

// Work that is launched just before a recording ends may run just after it, which is no fault.
void NoteLostWork(Trace& trace, const std::vector<SliceId>& last_wait_of_process) {
  constexpr int64_t kLaunchesForEachLost = 100;
  int64_t replays = 0;
  int64_t kernels = 0;
  SliceId example = kNoSlice;
  for (const SliceId launch : trace.lost_launches) {
    if (launch > last_wait_of_process[trace.ProcessOf(launch)]) continue;
    ++(trace.PurposeOf(launch) == Purpose::kReplaying ? replays : kernels);
    if (example == kNoSlice) example = launch;
  }
  if (replays == 0 && kernels * kLaunchesForEachLost < std::ssize(trace.launches.all())) return;
  NoteProblem(trace.problems, ProblemKind::kMissingWork, replays + kernels,
              replays > 0 ? fmt::format("{} of them replay a graph", replays) : "", example);
}

}  // namespace

void FlagImpossibleWork(Trace& trace) {
  constexpr int64_t kShortestSuspectNanos = 10'000'000;
  constexpr int kMaxInside = 1;
  struct Running {
    SliceId slice = kNoSlice;
    int inside = 0;
  };
  std::vector<Running> running(trace.tracks.size());
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (!trace.Has(slice, slice_flag::kOnDevice) || !IsDeviceWork(trace.Kind(slice)) ||
        trace.Has(slice, slice_flag::kNoStart | slice_flag::kUnfinished) ||
        trace.tracks[trace.slices.track[slice]].kind != TrackKind::kStream)
      continue;
    Running& outer = running[trace.slices.track[slice]];
    if (outer.slice == kNoSlice || trace.End(slice) >= trace.End(outer.slice)) {
      outer = {slice};
      continue;
    }
    const int64_t duration = trace.slices.duration[outer.slice];
    if (duration < kShortestSuspectNanos) continue;
    const SliceId launch = trace.LaunchOf(slice);
    if (launch != kNoSlice && launch == trace.LaunchOf(outer.slice)) continue;
    if (++outer.inside <= kMaxInside) continue;
    trace.slices.flags[outer.slice] |= slice_flag::kSuspect;
    NoteProblem(trace.problems, ProblemKind::kImpossibleDurations, 1,
                fmt::format("such as {}, of {}", Abbreviate(trace.Name(outer.slice), 60),
                            FormatDuration(static_cast<double>(duration))),
                outer.slice);
    outer = {slice};
  }
}

void AuditLaunches(Trace& trace) {
  // Without any work, the devices were not recorded at all, and nothing was lost.
  const std::span<const Link> links = trace.launches.all();
  const bool has_work = !links.empty();
  auto link = links.begin();
  std::vector<std::optional<Capture>> open(trace.processes.size());
  std::vector<SliceId> last_wait(trace.processes.size(), kNoSlice);
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Kind(slice) != SliceKind::kRuntime) continue;
    std::optional<Capture>& capture = open[trace.ProcessOf(slice)];
    switch (trace.PurposeOf(slice)) {
      case Purpose::kBeginningCapture:
        if (!capture) capture = {slice, slice};
        break;
      case Purpose::kEndingCapture:
        if (capture) trace.captures.push_back({capture->first, slice, capture->launches});
        capture.reset();
        break;
      case Purpose::kSynchronising:
        last_wait[trace.ProcessOf(slice)] = slice;
        break;
      case Purpose::kLaunching:
      case Purpose::kReplaying:
        while (link != links.end() && link->from < slice) ++link;
        if ((link != links.end() && link->from == slice) || SharesALink(trace, slice)) break;
        if (capture) {
          capture->last = slice;
          ++capture->launches;
        } else if (has_work) {
          trace.lost_launches.push_back(slice);
        }
        break;
      default:
        break;
    }
  }
  for (const std::optional<Capture>& capture : open) {
    if (capture) trace.captures.push_back(*capture);
  }
  std::ranges::sort(trace.captures, {}, &Capture::first);
  NoteLostWork(trace, last_wait);
}

}  // namespace loopscope::inline trace
