#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "attribution/attribution.h"
#include "attribution/sample_operators.h"

namespace loopscope::inline attribution {

/// Which of a recording's samples count. A range covers every thread.
struct SampleChoice {
  std::optional<Region> range;
  std::vector<SliceId> calls;  ///< If there are any, only what ran for them or for calls in them.

  bool is_all() const { return !range && calls.empty(); }
  bool operator==(const SampleChoice&) const = default;
};

/// The chosen samples of a recording, added up. All times are summed over the threads.
struct RecordingTimes {
  /// One run says nothing of how much its times vary. With this on each side, a difference under
  /// 10% is taken for noise.
  static constexpr double kAssumedDrift = 0.07;

  /// The samples that have one operator, one place and one stack.
  struct Group {
    SliceId call = kNoSlice;  ///< One of the calls whose callers all have the same names.
    uint64_t place = 0;
    StackId stack = kNoStack;
    int64_t samples = 0;
    double ns = 0;
  };
  struct Own {
    int64_t samples = 0;
    double ns = 0;
  };

  /// `whole` is of the same record, and saves finding the samples' operators again.
  RecordingTimes(const OpenedRecording& opened, const LoopTree& tree, SampleChoice chosen,
                 const RecordingTimes* whole);

  SampleChoice choice;
  std::shared_ptr<const SampleOperators> operators;  ///< Of every sample, chosen or not.
  std::vector<Group> groups;
  Own all;
  double waiting_ns = 0;
  double cut_ns = 0;  ///< Of the samples whose outer callers are not known.

  /// For each tree node. A function or a loop has the samples that have it on their stack, and a
  /// module those that are in it or charged to it. Each sample is in the self time of one node.
  std::vector<TreeNodeTime> nodes;
  /// For each tree node of a function, the samples in its own code, as perf counts them.
  std::vector<Own> own;
  /// The time of each line, with what it calls or has inlined; and the same for each row of the
  /// listing of each function's frame.
  std::map<Recording::Line, double> lines;
  std::map<FrameId, std::map<int, double>> rows;
};

/// The tree nodes of the functions that have samples, those with most time of their own first.
std::vector<size_t> HotFunctions(const Attribution& times);
/// The files whose text is known, in order of their hottest line.
std::vector<int> HotFiles(const Recording& recording, const RecordingTimes& times);
/// The innermost frame that has most of the time of a line, or `kNoFrame`.
FrameId FrameOfLine(const OpenedRecording& opened, const Attribution& times, Recording::Line line);

}  // namespace loopscope::inline attribution
