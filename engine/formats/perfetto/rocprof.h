#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/perfetto/track_event.h"
#include "formats/perfetto/tracks.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// rocprofv3 writes a GPU's work as ordinary slices on tracks of the host's process. This moves
/// them to their GPU, gives them PyTorch's categories, and links them to their launches.
class RocprofEvents {
 public:
  RocprofEvents(TraceBuilder& builder, PerfettoTracks& tracks)
      : builder_(builder), tracks_(tracks) {}

  /// Whether the arguments of an event say which GPU it ran on, and so must always be read.
  static bool NeedsArgs(const TrackEvent& event);
  /// Adds the begin or end of a slice on the track `uuid`. Returns false if it is not rocprofv3's.
  bool Add(const TrackEvent& event, uint64_t uuid, int64_t time);
  /// Gives each track of work its GPU.
  void Finish();

 private:
  struct OpenWork {
    TraceBuilder::Slice slice;  // Without its name, which would not outlast its packet.
    std::string name;
    std::optional<uint64_t> launch;
  };

  std::vector<uint64_t> LaunchKeys(const TrackEvent& event, uint64_t uuid) const;
  void BeginWork(const TrackEvent& event, uint64_t uuid, int64_t time, std::string_view category);
  void AddWork(OpenWork work);

  TraceBuilder& builder_;
  PerfettoTracks& tracks_;
  // An end closes the begin before it in the file. Pairing them by time would swap the ends of
  // work that overlaps, as when several GPUs share the track of stream 0.
  std::map<uint64_t, std::vector<OpenWork>> open_;
  // By the file's track, and by the GPU if the events name it.
  std::map<std::pair<uint64_t, std::optional<int64_t>>, TrackId> queues_;
};

}  // namespace loopscope::inline formats
