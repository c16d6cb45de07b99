#include "formats/chrome/event_mapper.h"

#include <fmt/ranges.h>

#include <cmath>

#include "formats/chrome/dialects/dialect.h"
#include "formats/chrome/dialects/event_words.h"
#include "support/json_scanner.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

using Role = Linker::FlowPoint::Role;

uint64_t Mixed(uint64_t id, std::string_view text) {
  return id + 0x9E3779B97F4A7C15 * std::hash<std::string_view>()(text);
}

std::string WithoutLastSpaces(std::string text) {
  while (text.ends_with(' ')) text.pop_back();
  return text;
}

}  // namespace

void EventMapper::Add(const EventBatch& batch) {
  args_base_ = builder_.AddArgs(batch.args);
  labels_.assign(batch.labels, {});
  for (const ChromeEvent& event : batch.events) Add(event);
  for (const Problem& problem : batch.problems) MergeProblem(builder_.problems(), problem);
}

void EventMapper::Add(const ChromeEvent& event) {
  if (event.phase != '\0') ++events_;
  switch (event.phase) {
    case 'X':
    case 'B':
      return AddSlice(event);
    case 'E':
      return builder_.End(GroupOfThread(event), event.time, ArgsOf(event));
    case 'i':
    case 'I':
    case 'R':
      return AddInstant(event);
    case 'b':
    case 'e':
    case 'n':
    case 'S':
    case 'T':
    case 'p':
    case 'F':
      return AddAsync(event);
    case 's':
    case 't':
    case 'f':
      return AddFlow(event);
    case 'C':
      return AddCounters(event);
    case 'M':
      return AddMetadata(event);
    default:
      ++skipped_;
      const char phase = event.phase > ' ' ? event.phase : '?';
      if (skipped_phases_.find(phase) == std::string::npos) skipped_phases_ += phase;
  }
}

void EventMapper::Finish() {
  builder_.Note(ProblemKind::kSkippedEvents, skipped_,
                fmt::format("phases {}", fmt::join(skipped_phases_, " ")));
}

TrackId EventMapper::ThreadOf(const ChromeEvent& event) {
  std::optional<TrackId>& track = labels_[event.label].track;
  return track ? *track : track.emplace(builder_.TrackOf(event.pid, event.tid));
}

uint32_t EventMapper::GroupOfThread(const ChromeEvent& event) {
  std::optional<uint32_t>& group = labels_[event.label].group;
  return group ? *group : group.emplace(builder_.GroupOf(ThreadOf(event)));
}

TraceBuilder::Words EventMapper::WordsOf(const ChromeEvent& event) {
  Label& label = labels_[event.label];
  if (label.words) return *label.words;
  label.is_allocation = event.name == kAllocatorEventName;
  label.is_correlated_by_name = IsCorrelatedByName(event.category);
  return label.words.emplace(builder_.WordsOf(event.name, event.category));
}

ArgsId EventMapper::ArgsOf(const ChromeEvent& event) const {
  return event.args_id == kNoArgs ? kNoArgs : args_base_ + event.args_id;
}

TraceBuilder::Slice EventMapper::SliceOf(const ChromeEvent& event, TrackId track, uint8_t flags) {
  return {.track = track,
          .start = event.time,
          .duration = (flags & slice_flag::kInstant) != 0 ? 0 : event.duration,
          .frame = event.frame,
          .args = ArgsOf(event),
          .flags = flags,
          .words = WordsOf(event)};
}

void EventMapper::AddSlice(const ChromeEvent& event) {
  const TraceBuilder::Slice slice = SliceOf(event, ThreadOf(event), 0);
  const SliceId id =
      event.phase == 'X' ? builder_.Add(slice) : builder_.Begin(GroupOfThread(event), slice);
  const Label& label = labels_[event.label];
  if (label.is_allocation) AddMemoryCounters(event);
  if (!builder_.wants_all()) return;

  Linker& linker = builder_.linker();
  if (event.correlation != 0) {
    linker.AddCorrelated(event.correlation, id);
  } else if (label.is_correlated_by_name) {
    linker.AddCorrelated(IdHash(event.name), id);
  }
  if (event.bind_id != 0 && (event.flow_in || event.flow_out)) {
    const Role role = !event.flow_in ? Role::kStart : (event.flow_out ? Role::kStep : Role::kEnd);
    linker.AddFlowPoint({event.bind_id, event.time, slice.track, id, role});
  }
}

void EventMapper::AddInstant(const ChromeEvent& event) {
  builder_.Add(SliceOf(event, ThreadOf(event), slice_flag::kInstant));
  if (labels_[event.label].is_allocation) AddMemoryCounters(event);
}

void EventMapper::AddAsync(const ChromeEvent& event) {
  const auto track = [&] {
    if (event.tid.starts_with(Track::kConcurrent)) return ThreadOf(event);
    return builder_.TrackOf(event.pid, fmt::format("{}{}", Track::kConcurrent, event.category));
  };
  const auto group = [&] {
    const bool is_legacy = event.phase == 'S' || event.phase == 'F';
    return builder_.GroupOf(fmt::format("{} {} {} {}", event.id, event.category,
                                        event.id_is_local ? event.pid : "",
                                        is_legacy ? event.name : ""));
  };
  if (event.phase == 'b' || event.phase == 'S') {
    builder_.Begin(group(), SliceOf(event, track(), slice_flag::kAsync));
  } else if (event.phase == 'e' || event.phase == 'F') {
    builder_.End(group(), event.time, ArgsOf(event), event.name);
  } else {
    builder_.Add(SliceOf(event, track(), slice_flag::kAsync | slice_flag::kInstant));
  }
}

void EventMapper::AddFlow(const ChromeEvent& event) {
  const bool repeats_launch = RepeatsLaunch(event.category, event.name);
  if (repeats_launch && !builder_.linker().wants_launch_flows()) return;
  const Role role =
      event.phase == 's' ? Role::kStart : (event.phase == 't' ? Role::kStep : Role::kEnd);
  // A flow is known by its category, its name and its id together.
  const uint64_t id = event.id_is_local ? Mixed(event.id, event.pid) * 3 : event.id;
  builder_.linker().AddFlowPoint(
      {Mixed(Mixed(id, event.category) * 5, event.name), event.time, ThreadOf(event), kNoSlice,
       role, role == Role::kEnd && !event.binds_to_enclosing},
      repeats_launch);
}

void EventMapper::AddCounters(const ChromeEvent& event) {
  // An id tells apart counters of one name.
  const std::string name = event.id_text.empty() ? std::string(event.name)
                                                 : fmt::format("{}[{}]", event.name, event.id_text);
  if (event.args.empty()) builder_.Note(ProblemKind::kBadCounters);
  ForEachMember(event.args, [&](std::string_view key, std::string_view value) {
    const std::string title = key == "value" ? name : fmt::format("{} {}", name, Unescape(key));
    builder_.AddSample(builder_.CounterOf(event.pid, title), event.time,
                       ParseNumber(PlainText(value)).value_or(NAN));
  });
}

void EventMapper::AddMemoryCounters(const ChromeEvent& event) {
  const Allocation allocation = ReadPyTorchAllocation(event.name, event.args);
  const std::string device = allocation.device ? fmt::format("GPU {}", *allocation.device) : "CPU";
  const auto add = [&](const char* what, std::optional<int64_t> bytes) {
    if (!bytes) return;
    builder_.AddSample(builder_.CounterOf(event.pid, fmt::format("{} bytes {}", device, what)),
                       event.time, static_cast<double>(*bytes));
  };
  add("allocated", allocation.total_bytes);
  // Memory on the CPU is never reserved.
  if (allocation.device) add("reserved", allocation.reserved_bytes);
}

void EventMapper::AddMetadata(const ChromeEvent& event) {
  const auto arg = [&](const char* key) { return WithoutLastSpaces(MemberText(event.args, key)); };
  if (event.name == "process_name") {
    builder_.ProcessOf(event.pid).name = arg("name");
  } else if (event.name == "process_labels") {
    builder_.ProcessOf(event.pid).label = arg("labels");
  } else if (event.name == "process_sort_index") {
    builder_.ProcessOf(event.pid).sort_index = ParseInteger(arg("sort_index"));
  } else if (event.name == "thread_name") {
    builder_.track(ThreadOf(event)).name = arg("name");
  } else if (event.name == "thread_sort_index") {
    builder_.track(ThreadOf(event)).sort_index = ParseInteger(arg("sort_index"));
  }
}

}  // namespace loopscope::inline formats
