#include <unordered_map>

#include "formats/chrome/dialects/dialect.h"
#include "support/json_scanner.h"
#include "support/text.h"

// With `enable_cuda_sync_events`, Kineto writes a `cuda_sync` slice for each wait. It gives the
// correlation of the call that waits, the stream that is awaited, and for an event the correlation
// of the call that recorded it. CUDA's rules then say which work is meant: an event stands for the
// last work launched on its stream before it was recorded, and a stream's wait holds back the
// first work launched on that stream after the call.

namespace loopscope::inline formats {
namespace {

class KinetoWaitReader {
 public:
  explicit KinetoWaitReader(Trace& trace) : trace_(trace), launches_on_(trace.tracks.size()) {
    for (const Link& link : trace.launches.all())
      launches_on_[trace.slices.track[link.to]].push_back(link);
    for (TrackId id = 0; id < trace.tracks.size(); ++id)
      streams_[{trace.tracks[id].process, trace.tracks[id].tid}] = id;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (trace.Kind(slice) == SliceKind::kRuntime &&
          ContainsAnyOf(trace.Name(slice), {"Event", "Synchronize"}))
        calls_[KeyOf(slice, args_.Value(slice, "correlation"))] = slice;
    }
  }

  void Read(SliceId record) {
    const SliceId call = CallOf(record, "correlation");
    if (call == kNoSlice) return;
    const SliceId event = CallOf(record, "wait_on_cuda_event_record_corr_id");
    const std::span<const Link> own = LaunchesOn(record, "stream");
    const SliceId awaited = event != kNoSlice
                                ? LastBefore(LaunchesOn(record, "wait_on_stream"), event)
                            : trace_.Name(record) == "Stream Sync" ? LastBefore(own, call)
                                                                   : kNoSlice;
    if (awaited == kNoSlice) return;
    if (trace_.PurposeOf(call) == Purpose::kSynchronising) {
      trace_.meaning.waits.push_back({call, awaited});
    } else if (const auto held = std::ranges::upper_bound(own, call, {}, &Link::from);
               held != own.end()) {
      trace_.meaning.waits.push_back({held->to, awaited});
    }
  }

 private:
  std::string KeyOf(SliceId slice, const std::string& correlation) const {
    return trace_.tracks[trace_.slices.track[slice]].worker + ' ' + correlation;
  }

  SliceId CallOf(SliceId record, std::string_view key) {
    const std::string correlation = args_.Value(record, key);
    const auto call = calls_.find(KeyOf(record, correlation));
    return call != calls_.end() && !correlation.empty() ? call->second : kNoSlice;
  }

  std::span<const Link> LaunchesOn(SliceId record, std::string_view key) {
    const auto stream = streams_.find({trace_.ProcessOf(record), args_.Value(record, key)});
    return stream != streams_.end() ? launches_on_[stream->second] : std::span<const Link>();
  }

  static SliceId LastBefore(std::span<const Link> launches, SliceId call) {
    const auto after = std::ranges::lower_bound(launches, call, {}, &Link::from);
    return after != launches.begin() ? std::prev(after)->to : kNoSlice;
  }

  Trace& trace_;
  SliceArgs args_{trace_};
  std::vector<std::vector<Link>> launches_on_;  // By stream, in order of launch.
  std::map<std::pair<uint32_t, std::string>, TrackId> streams_;
  std::unordered_map<std::string, SliceId> calls_;
};

}  // namespace

void DescribeKinetoWaits(Trace& trace) {
  std::optional<KinetoWaitReader> reader;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    // Nsight's waits lie on a concurrent track of the host, and do not say what they await.
    if (trace.Kind(slice) != SliceKind::kWait || trace.Category(slice) != "cuda_sync" ||
        trace.tracks[trace.slices.track[slice]].is_concurrent())
      continue;
    if (!reader) reader.emplace(trace);
    reader->Read(slice);
  }
}

}  // namespace loopscope::inline formats
