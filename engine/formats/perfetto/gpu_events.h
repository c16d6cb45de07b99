#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "formats/perfetto/track_event.h"
#include "formats/perfetto/tracks.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Reads the packets that Perfetto has for the GPUs of one machine. A "render stage" is any piece
/// of a GPU's work, and is how PyTorch's Cuspy backend writes kernels, copies and fills.
class PerfettoGpuEvents {
 public:
  PerfettoGpuEvents(TraceBuilder& builder, PerfettoTracks& tracks)
      : builder_(builder), tracks_(tracks) {}

  void ReadStage(std::string_view message, int64_t time, const InternedStrings& strings);
  void ReadCounters(std::string_view message, int64_t time, const InternedStrings& strings);
  /// Takes note of the stages that a slice on the host says it launched, if any.
  void AddHostSlice(const TrackEvent& event, SliceId slice);
  /// Links each stage to its launch and to the stages that it waited for.
  void Finish();

 private:
  struct Stage;
  struct Work {
    SliceId slice = kNoSlice;
    std::optional<uint64_t> id;
    std::optional<int64_t> correlation;
  };

  void ReadSpecifications(std::string_view message);

  TraceBuilder& builder_;
  PerfettoTracks& tracks_;
  // Older producers list these once, and refer to them by position.
  InternedStrings::Table listed_queues_;
  InternedStrings::Table listed_stages_;
  InternedStrings::Table counter_names_;  // Those that are not interned.
  std::vector<Work> work_;
  std::vector<std::pair<uint64_t, SliceId>> waits_;  // The id of a stage, and what waited for it.
  std::unordered_set<uint64_t> submitted_;
};

}  // namespace loopscope::inline formats
