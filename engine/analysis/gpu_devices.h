#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/busy_time.h"
#include "analysis/rank_map.h"

namespace loopscope {

/// Why a GPU had nothing to run.
enum class GapCause : uint8_t {
  kHost,     ///< The next work had not been launched.
  kSync,     ///< The same, after the host had waited for the GPU instead of running ahead.
  kStream,   ///< It was queued, and waited for another stream or an event.
  kLaunch,   ///< It was queued, and this is what it costs to start one kernel after another.
  kUnknown,  ///< Its launch is not in the trace.
};
inline constexpr size_t kGapCauses = 5;

struct GpuGap {
  TimeSpan span;
  SliceId next = kNoSlice;
  SliceId sync = kNoSlice;  ///< The host's wait that ended in the gap, if any.
  GapCause cause = GapCause::kUnknown;
};

struct GpuDevice {
  std::string name;   ///< As on the timeline.
  std::string model;  ///< If the file says.
  std::vector<uint32_t> ranks;
  std::vector<Link> work;  ///< Each with its launch or `kNoSlice`, in order of time.
  TimeSpan span;           ///< From its first work to its last.
  BusyTime busy;
  std::vector<GpuGap> gaps;  ///< In order of time.
};

/// The calls in which the host waits for a GPU.
class HostWaits {
 public:
  HostWaits(const Trace& trace, const std::vector<SliceRole>& roles);

  /// Those of a thread that have ended by `time`, in order.
  std::span<const SliceId> Until(TrackId thread, int64_t time) const;

 private:
  const Trace& trace_;
  std::vector<std::vector<SliceId>> by_track_;
};

std::vector<GpuDevice> FindDevices(const Trace& trace, const std::vector<SliceRole>& roles,
                                   const RankMap& ranks, const HostWaits& waits);

}  // namespace loopscope
