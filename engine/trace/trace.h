#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_position.h"
#include "trace/arg_store.h"
#include "trace/counter.h"
#include "trace/lane.h"
#include "trace/links.h"
#include "trace/meaning.h"
#include "trace/problems.h"
#include "trace/table.h"

namespace loopscope::inline trace {

/// The bits of `Trace::Slices::flags`.
namespace slice_flag {
inline constexpr uint8_t kAsync = 1;       ///< Belongs to no thread.
inline constexpr uint8_t kInstant = 2;     ///< A point in time.
inline constexpr uint8_t kUnfinished = 4;  ///< Its duration is 0, and it ends with the trace.
inline constexpr uint8_t kNoDuration = 8;  ///< Its duration is 0, as the file had no usable one.
inline constexpr uint8_t kNoStart = 16;    ///< It is on no lane, and its start means nothing.
inline constexpr uint8_t kStray = 32;      ///< It lies outside the trace's start and end.
inline constexpr uint8_t kOnDevice = 64;   ///< A device runs it. It has no children.
inline constexpr uint8_t kSuspect = 128;   ///< Its duration is impossible, so analyses skip it.
}  // namespace slice_flag

struct MemorySnapshot;
struct StackProfile;

/// A file, or a run, that is part of a trace.
struct Source {
  std::string path;
  std::string label;  ///< What tells it from the others: "rank 3", or its file's name.
  std::string producer;
  std::optional<int64_t> rank;
  int64_t clock_base = 0;  ///< What the file's clock read at time 0 of the trace, before `offset`.
  int64_t offset = 0;      ///< How far the user has moved it.
  std::map<std::string, std::string> metadata;  ///< The file's other keys, as JSON text.
  std::optional<int64_t> world_size;            ///< How many ranks the whole job has.
  std::string host;                             ///< The machine's name, if the file gives it.
  std::string member;                           ///< Its path inside the archive at `path`, if any.
  // A file that has no timeline may have one of these.
  std::shared_ptr<const StackProfile> stacks;
  std::shared_ptr<const MemorySnapshot> memory;
};

struct Process {
  uint32_t source = 0;
  std::string pid;
  std::string name;
  std::string label;  ///< Such as "GPU 0".
  std::optional<int64_t> sort_index;

  std::string Title() const;
};

/// A thread, a stream or a counter.
struct Track {
  /// A `tid` that starts with this is a track whose slices overlap freely, and never nest.
  static constexpr std::string_view kConcurrent = "async ";
  /// One that starts with this draws what a sampler saw. Its slices are not calls, so they are
  /// flagged as asynchronous, and nothing counts them.
  static constexpr std::string_view kSampled = "loopscope samples";

  uint32_t process = 0;
  std::string tid;
  std::string name;
  std::optional<int64_t> sort_index;
  std::vector<Lane> lanes;
  std::optional<Counter> counter;
  TrackKind kind = TrackKind::kHost;
  std::optional<uint32_t> device;  ///< For a stream, an index into `Meaning::devices`.
  std::string worker;              ///< In a file that holds several ranks, whose track it is.

  bool is_concurrent() const { return tid.starts_with(kConcurrent); }
  bool is_sampled() const { return tid.starts_with(kSampled); }
  std::string Title() const;
};

/// A stretch in which a process records its launches into a graph, and does not run them.
struct Capture {
  SliceId first = kNoSlice;
  SliceId last = kNoSlice;
  int64_t launches = 0;
};

/// What happened when, from a run or from files. `TraceBuilder` makes one.
struct Trace {
  /// A column for each field, indexed by `SliceId` and sorted by start, parents first.
  struct Slices {
    std::vector<int64_t> start;     ///< Nanoseconds.
    std::vector<int64_t> duration;  ///< Nanoseconds.
    std::vector<int64_t> self;      ///< The duration, less the time that children cover.
    std::vector<TrackId> track;
    std::vector<StringId> name;
    std::vector<StringId> category;
    std::vector<uint8_t> flags;
    std::vector<SliceKind> kind;  ///< With only totals, it tells no more than host from device.
    // These are empty in a trace that was read only for its totals.
    std::vector<Purpose> purpose;
    std::vector<uint32_t> lane;
    std::vector<SliceId> parent;  ///< The innermost slice of the track that contains this one.
    std::vector<ArgsId> args;
    // These are also empty if no slice has one.
    std::vector<ArgsId> end_args;
    std::vector<FrameId> frame;
  };

  Slices slices;
  StringTable strings;
  ArgStore args;
  std::vector<Source> sources;
  /// Both in the order in which they are shown. Each has something on it.
  std::vector<Process> processes;
  std::vector<Track> tracks;
  Links launches;  ///< From a call on the host to each piece of device work that it started.
  Links flows;     ///< The file's other arrows.
  std::vector<Table> tables;
  std::vector<Problem> problems;
  /// Of everything but stray slices.
  int64_t start_time = 0;
  int64_t end_time = 0;
  Meaning meaning;
  /// From a runtime call to the operator that made it, where skew starts the call just before that.
  Links early_calls;
  std::vector<Capture> captures;       ///< In order of time.
  std::vector<SliceId> lost_launches;  ///< Launches whose work is not in the trace, in order.
  /// If a track is sampled: from when to when the other tracks have slices.
  std::optional<std::pair<int64_t, int64_t>> traced;

  /// What analyses cover. Samples may begin long before a program starts its trace.
  int64_t traced_start() const { return traced ? traced->first : start_time; }
  int64_t traced_end() const { return traced ? traced->second : end_time; }
  bool has_traced_work() const { return traced_start() < traced_end(); }

  /// Whether it has no timeline, and its files are sampled stacks or memory snapshots.
  bool is_of_stacks() const;
  bool is_of_snapshots() const;
  /// Whether any slice is of that kind. It looks at each slice until it finds one.
  bool Contains(SliceKind kind) const;

  SliceId size() const { return static_cast<SliceId>(slices.start.size()); }
  SliceIds ids() const { return SliceIds(size()); }
  bool Has(SliceId slice, uint8_t flags) const { return (slices.flags[slice] & flags) != 0; }
  /// Whether it is one of the slices that summaries add up.
  bool Counts(SliceId slice) const {
    return !Has(slice, slice_flag::kAsync | slice_flag::kInstant);
  }
  int64_t End(SliceId slice) const {
    return Has(slice, slice_flag::kUnfinished) ? std::max(slices.start[slice], end_time)
                                               : slices.start[slice] + slices.duration[slice];
  }
  const std::string& Name(SliceId slice) const { return strings[slices.name[slice]]; }
  const std::string& Category(SliceId slice) const { return strings[slices.category[slice]]; }
  SliceKind Kind(SliceId slice) const { return slices.kind[slice]; }
  Purpose PurposeOf(SliceId slice) const { return slices.purpose[slice]; }
  bool MarksStep(SliceId slice) const {
    return PurposeOf(slice) == Purpose::kStep || PurposeOf(slice) == Purpose::kTimedRepeat;
  }
  /// Whether it is drawn for a device, be it work or not.
  bool IsOfDevice(SliceId slice) const {
    return Has(slice, slice_flag::kOnDevice) ||
           (!IsHostWork(Kind(slice)) && tracks[slices.track[slice]].kind != TrackKind::kHost);
  }
  uint32_t ProcessOf(SliceId slice) const { return tracks[slices.track[slice]].process; }
  FrameId Frame(SliceId slice) const {
    return slices.frame.empty() ? kNoFrame : slices.frame[slice];
  }
  /// A process's title, after its source's label if there are several.
  std::string ProcessTitle(uint32_t process) const;
  /// "process / track".
  std::string TrackPath(TrackId track) const;

  /// The slice before (-1) or after (+1) this one on its lane, or `kNoSlice`.
  SliceId Neighbour(SliceId slice, int direction) const;
  /// The call that started a piece of device work, or `kNoSlice`.
  SliceId LaunchOf(SliceId slice) const;
  /// The slice on the host that made this one, which is nearly always its parent.
  SliceId CallerOf(SliceId slice) const;
  /// The innermost operator or annotation that is, or holds, a slice on the host; or `kNoSlice`.
  /// Step markers do not count as operators.
  SliceId OperatorAround(SliceId slice) const;
  /// The operator of a piece of device work, which is the one around its launch.
  SliceId OperatorOf(SliceId slice) const { return OperatorAround(LaunchOf(slice)); }
  /// The device work that was started by this slice or by any inside it, in order of launch.
  std::vector<SliceId> LaunchedBy(SliceId slice) const;
};

}  // namespace loopscope::inline trace
