#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "trace/slice_id.h"

namespace loopscope::inline trace {

enum class ProblemKind : uint8_t {
  kCutShort,
  kDamagedPacking,
  kUnescapedText,
  kInvalidUtf8,
  kBareValues,
  kMisplacedCommas,
  kUnreadable,
  kSkippedEvents,
  kUnmatchedEnds,
  kUnboundFlows,
  kBadCounters,
  kLostPackets,
  kUnknownClocks,
  kUnreadTables,
  kBadRows,
  kSkippedFiles,
  kUnalignedClocks,
  kDamagedRun,
  kChangedWhileRead,
  kProducerWarnings,
  kEventCap,
  kUnknownDevice,
  kTotalRows,
  kRoundedStarts,
  kBadStacks,
  kUnmatchedBlocks,
  // The rest are found in the slices, whenever a trace is built.
  kUnfinishedSlices,
  kMissingDurations,
  kMissingStarts,
  kStrayTimestamps,
  kOverlappingSlices,
  kImpossibleDurations,
  kMissingWork,
};

/// One kind of thing that was wrong with a file, and what was done about it.
struct Problem {
  ProblemKind id = ProblemKind::kUnreadable;
  std::string kind;  ///< The name of `id` in JSON, which never changes.
  int64_t count = 0;
  std::string message;
  SliceId example = kNoSlice;

  /// Whether a part of the file is missing, of which nothing is known.
  bool loses_data() const {
    using enum ProblemKind;
    return id == kCutShort || id == kDamagedPacking || id == kUnreadable || id == kLostPackets ||
           id == kDamagedRun || id == kChangedWhileRead || id == kEventCap;
  }
  /// Whether conclusions from the trace may be wrong because of it.
  bool casts_doubt() const {
    using enum ProblemKind;
    return loses_data() || id == kProducerWarnings || id == kImpossibleDurations ||
           id == kMissingWork || id == kUnknownDevice || id == kRoundedStarts ||
           id == kUnmatchedBlocks;
  }
  bool is_from_slices() const { return id >= ProblemKind::kUnfinishedSlices; }
};

/// Null if there is none of that kind.
const Problem* FindProblem(const std::vector<Problem>& problems, ProblemKind kind);

/// Counts `count` more of a kind. The first `detail` joins the kind's sentence.
void NoteProblem(std::vector<Problem>& problems, ProblemKind kind, int64_t count = 1,
                 std::string_view detail = "", SliceId example = kNoSlice);

/// Adds `problem`'s count to its kind's, or the whole of it if the kind is new.
void MergeProblem(std::vector<Problem>& problems, const Problem& problem);

}  // namespace loopscope::inline trace
