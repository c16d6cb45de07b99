#pragma once

#include <array>
#include <string>

#include "formats/chrome/event_scanner.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// Turns Chrome events into slices, links, counters and the names of tracks. The dialects say later
/// what the slices mean.
class EventMapper {
 public:
  explicit EventMapper(TraceBuilder& builder) : builder_(builder) {}

  void Add(const EventBatch& batch);
  /// Reports what was left out.
  void Finish();
  /// How many entries had a phase, and so were events.
  int64_t events() const { return events_; }

 private:
  struct KnownTrack {
    std::string pid;
    std::string tid;
    bool is_set = false;
    TrackId track = 0;
    uint32_t group = 0;
  };

  void Add(const ChromeEvent& event);
  const KnownTrack& ThreadOf(const ChromeEvent& event);
  TraceBuilder::Slice SliceOf(const ChromeEvent& event, TrackId track, uint8_t flags) const;
  void AddSlice(const ChromeEvent& event);
  void AddInstant(const ChromeEvent& event);
  void AddAsync(const ChromeEvent& event);
  void AddFlow(const ChromeEvent& event);
  void AddCounters(const ChromeEvent& event);
  void AddMemoryCounters(const ChromeEvent& event);
  void AddMetadata(const ChromeEvent& event);

  TraceBuilder& builder_;
  std::array<KnownTrack, 16> recent_tracks_;
  ArgsId args_base_ = 0;
  int64_t events_ = 0;
  int64_t skipped_ = 0;
  std::string skipped_phases_;
};

}  // namespace loopscope::inline formats
