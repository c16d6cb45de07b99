#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_position.h"
#include "trace/string_table.h"

namespace loopscope {

using SliceId = int32_t;
inline constexpr SliceId kNoSlice = -1;

/// Slices that do not overlap, in order of time: one row of a timeline.
using Lane = std::vector<SliceId>;

struct Track {
  int64_t pid = 0;
  int64_t tid = 0;
  std::string process;
  std::string name;
  std::vector<Lane> lanes;
};

struct SliceArg {
  StringId key;
  StringId value;

  friend auto operator<=>(const SliceArg&, const SliceArg&) = default;
};

/// One kind of thing that was wrong with a file, and what was done about it.
struct Problem {
  std::string kind;
  int64_t count = 0;
  std::string message;
};

/// What happened when, from a run or from a file. `TraceBuilder` makes one.
struct Trace {
  /// A column for each field, indexed by `SliceId` and sorted by start, parents first.
  struct Slices {
    std::vector<int64_t> start;     ///< Nanoseconds.
    std::vector<int64_t> duration;  ///< Nanoseconds.
    std::vector<uint32_t> track;
    std::vector<uint32_t> lane;
    std::vector<StringId> name;
    std::vector<StringId> category;
    std::vector<uint32_t> arg_set;
    std::vector<SliceId> parent;  ///< The innermost slice of the track that contains this one.
    std::vector<FrameId> frame;
  };

  Slices slices;
  std::vector<Track> tracks;
  std::vector<std::vector<SliceArg>> arg_sets;
  StringTable strings;
  std::vector<Problem> problems;
  int64_t end_time = 0;

  SliceId size() const { return static_cast<SliceId>(slices.start.size()); }
  int64_t start_time() const { return size() == 0 ? 0 : slices.start.front(); }
  int64_t End(SliceId slice) const { return slices.start[slice] + slices.duration[slice]; }
  const std::string& Name(SliceId slice) const { return strings[slices.name[slice]]; }
  const std::string& Category(SliceId slice) const { return strings[slices.category[slice]]; }
  std::span<const SliceArg> Args(SliceId slice) const { return arg_sets[slices.arg_set[slice]]; }
  /// The value of an argument, or "".
  std::string_view Arg(SliceId slice, std::string_view key) const;

  /// The slices of `lane` that touch [begin, end].
  std::span<const SliceId> Overlapping(const Lane& lane, int64_t begin, int64_t end) const;

  /// The same, thinned for drawing: of those that start in one bucket of `resolution`
  /// nanoseconds only the longest is kept, so that a spike stays visible when zoomed out.
  std::vector<SliceId> Visible(const Lane& lane, int64_t begin, int64_t end,
                               int64_t resolution) const;
};

}  // namespace loopscope
