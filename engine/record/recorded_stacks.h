#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/recording.h"
#include "trace/sample_table.h"

namespace loopscope::inline record {

/// Reads the stacks of a recording's samples. A sample is given by its place and its stack.
class RecordedStacks {
 public:
  RecordedStacks(const Recording& recording, const SampleTable& samples);

  bool IsInLoop(const Recording::Place& place) const {
    return place.frame != recording_.functions[place.function].frame;
  }
  /// Its own place if that is in a loop, or else the innermost call from a loop that led there, or
  /// else its own place after all.
  const Recording::Place& ChargedPlace(uint64_t place, StackId stack) const;
  /// Whether its thread was spinning.
  bool IsWaiting(uint64_t place, StackId stack) const {
    return recording_.places[place].is_waiting || ChargedPlace(place, stack).is_waiting;
  }
  /// Whether the stack goes back to the start of its thread.
  bool IsWhole(StackId stack) const { return stack == kNoStack || is_whole_[stack]; }

  /// Calls `visit` with the sample's own place, and then with each call, from the innermost.
  template <class Visit>
  void ForEachPlace(uint64_t place, StackId stack, const Visit& visit) const {
    visit(recording_.places[place]);
    for (; stack != kNoStack; stack = stacks_.caller[stack])
      visit(recording_.places[stacks_.return_address[stack]]);
  }

 private:
  const Recording& recording_;
  const SampleTable::Stacks& stacks_;
  std::vector<StackId> innermost_in_loop_;
  std::vector<bool> is_whole_;
};

/// Says what is wrong with a recording that was read from a file, if anything is.
std::optional<std::string> DamageOf(const Recording& recording, const SampleTable& samples,
                                    const ProgramRecord& program);

}  // namespace loopscope::inline record
