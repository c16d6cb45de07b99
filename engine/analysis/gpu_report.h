#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// Copies, or fills, of one name.
struct CopyTotals {
  std::string name;
  std::vector<SliceId> slices;
  int64_t total_ns = 0;
  int64_t bytes = 0;
  int64_t sized_ns = 0;  ///< The time of those that give their size.
};

/// One node of a graph, over all its replays.
struct GraphNodeTotals {
  int64_t id = 0;
  std::vector<SliceId> slices;
  int64_t total_ns = 0;
};

/// Replays of one graph, which is known by the names of its kernels.
struct GraphTotals {
  std::vector<SliceId> launches;
  int64_t kernels = 0;    ///< In each replay.
  int64_t launch_ns = 0;  ///< This and the rest are sums over the replays.
  int64_t span_ns = 0;    ///< From the first kernel's start to the last one's end.
  int64_t busy_ns = 0;
  std::vector<GraphNodeTotals> nodes;  ///< In order of their ids, if the file gives those.
};

/// From the return of a launch to the start of its work.
struct LaunchDelay {
  int64_t ns = 0;
  SliceId work = kNoSlice;

  friend auto operator<=>(const LaunchDelay&, const LaunchDelay&) = default;
};

/// A gap counts once, under the cause of its longer part, but each part has its own time.
struct GapTotals {
  int64_t count = 0;
  int64_t parts = 0;  ///< The gaps that have any time of this cause.
  int64_t ns = 0;
  TimeSpan longest;
  SliceId after_longest = kNoSlice;
};
using GapsByCause = std::array<GapTotals, kGapCauses>;

/// One GPU, over a range of time.
struct GpuReport {
  const GpuDevice* device = nullptr;
  TimeSpan span;  ///< The part of the range between the device's first work and its last.
  TimeSplit split;
  int64_t kernels = 0;
  int64_t kernels_with_launch = 0;
  GapsByCause idle;
  std::vector<GpuGap> gaps;         ///< The longest, longest first.
  std::vector<LaunchDelay> delays;  ///< The median, p99 and longest; or none.
  std::vector<CopyTotals> copies;   ///< Largest time first, as are the graphs.
  std::vector<GraphTotals> graphs;
};

/// One for each device that is at work in `range`.
std::vector<GpuReport> ReportGpus(const Analysis& analysis, size_t most_gaps,
                                  TimeSpan range = kAllTime);

/// Whether the scope has any of the device's streams.
bool IsInScope(const Analysis& analysis, const GpuDevice& device,
               const std::optional<Region>& scope);

std::optional<GpuGap> LongestGap(const Analysis& analysis, const std::optional<Region>& scope);

/// What the thread that ended a gap was doing: its innermost slice over most of the gap, if any.
SliceId HostDuring(const Analysis& analysis, const GpuGap& gap);

}  // namespace loopscope::inline analysis
