#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/busy_time.h"
#include "analysis/rank_map.h"

namespace loopscope::inline analysis {

/// Why a device had nothing to run.
enum class GapCause : uint8_t {
  kHost,     ///< The launch of the next work had not returned.
  kSync,     ///< The same, after the host had waited for the device instead of running ahead.
  kStream,   ///< The work was queued, and waited for another stream.
  kLaunch,   ///< The work was queued, and this is what it costs to start it.
  kUnknown,  ///< Its launch, or other work, is not in the trace.
  kQueued,   ///< The work was queued, and the trace does not say why it did not start.
  kGraph,    ///< It lies between two nodes of one replay.
  kCapture,  ///< The host was recording a graph, whose launches do not run.
};
inline constexpr size_t kGapCauses = 8;
/// As in JSON: "host", "sync" and so on.
const char* GapCauseKey(GapCause cause);

struct GapPart {
  GapCause cause = GapCause::kUnknown;
  TimeSpan span;
};

/// A time in which a device runs nothing. It is split where the launch of the next work returns,
/// since only the part before that can be blamed on the host.
struct GpuGap {
  TimeSpan span;
  SliceId next = kNoSlice;
  SliceId sync = kNoSlice;  ///< The host's wait that ended in the gap, if any.
  int64_t late_ns = 0;
  GapCause late_cause = GapCause::kHost;
  GapCause rest_cause = GapCause::kUnknown;

  GapPart late() const { return {late_cause, {span.begin, span.begin + late_ns}}; }
  GapPart rest() const { return {rest_cause, {span.begin + late_ns, span.end}}; }
  /// The cause of the longer part.
  GapCause cause() const { return 2 * late_ns >= span.length() ? late_cause : rest_cause; }
};

struct GpuDevice {
  std::string name;   ///< As on the timeline.
  std::string type;   ///< Such as "GPU" or "NPU".
  std::string model;  ///< If the file says.
  bool records_launches = true;
  std::optional<int64_t> multiprocessors;
  std::vector<uint32_t> cycles;  ///< Those whose steps are measured on it.
  std::vector<Link> work;        ///< Each with its launch or `kNoSlice`, in order of time.
  TimeSpan span;                 ///< From its first work to its last.
  BusyTime busy;
  std::vector<GpuGap> gaps;  ///< In order of time.

  std::span<const GpuGap> GapsIn(TimeSpan window) const;
  /// Whether its first work waited long after its launch, and so behind work that is not recorded.
  bool IsBusyBeforeRecording(const Trace& trace) const;
};

/// The devices that have work, with gaps that are not yet explained. A device on which a rank only
/// copies is not one of that rank's, unless it has no other.
std::vector<GpuDevice> FindDevices(const Trace& trace, const std::vector<SliceKind>& kinds,
                                   const RankMap& ranks);

}  // namespace loopscope::inline analysis
