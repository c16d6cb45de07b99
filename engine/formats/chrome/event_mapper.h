#pragma once

#include <optional>
#include <string>
#include <vector>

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
  // What the events of one label share. Each part is looked up when it is first needed.
  struct Label {
    std::optional<TrackId> track;
    std::optional<uint32_t> group;
    std::optional<TraceBuilder::Words> words;
    bool is_allocation = false;
    bool is_correlated_by_name = false;
  };

  void Add(const ChromeEvent& event);
  TrackId ThreadOf(const ChromeEvent& event);
  uint32_t GroupOfThread(const ChromeEvent& event);
  TraceBuilder::Words WordsOf(const ChromeEvent& event);
  ArgsId ArgsOf(const ChromeEvent& event) const;
  TraceBuilder::Slice SliceOf(const ChromeEvent& event, TrackId track, uint8_t flags);
  void AddSlice(const ChromeEvent& event);
  void AddInstant(const ChromeEvent& event);
  void AddAsync(const ChromeEvent& event);
  void AddFlow(const ChromeEvent& event);
  void AddCounters(const ChromeEvent& event);
  void AddMemoryCounters(const ChromeEvent& event);
  void AddMetadata(const ChromeEvent& event);

  TraceBuilder& builder_;
  std::vector<Label> labels_;  // Of the batch in hand.
  ArgsId args_base_ = 0;
  int64_t events_ = 0;
  int64_t skipped_ = 0;
  std::string skipped_phases_;
};

}  // namespace loopscope::inline formats
