#pragma once

#include "native/loops/loop_body.h"
#include "record/advice.h"

namespace loopscope::native {

/// What else is known of a loop, besides its instructions.
struct LoopTiming {
  double maths_share = 0;  ///< Of its time, in scalar maths functions that it calls.
  /// Of one trip. Without a measurement, the loop is taken to run at its bound.
  std::optional<double> measured_cycles;
  std::optional<int64_t> iterations;  ///< Of the source, in one trip.
  double memory_cycles = 0;  ///< What bringing a trip's data to the core would take in any case.
};

/// The advice that needs only machine code. Each piece has a kind, a message, a remedy, and as its
/// gain the share of the loop's time that it is likely to save.
std::vector<Advice> FindSymptoms(const LoopBody& body, const LoopTiming& timing);

/// Orders the advice on one loop, and drops what is a mere consequence of the rest.
void RankSymptoms(std::vector<Advice>& advice);

}  // namespace loopscope::native
