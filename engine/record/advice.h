#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/source_position.h"

namespace loopscope::inline record {

enum class AdviceKind : uint8_t {
  kUnknown,  ///< A kind in a file from a later release.
  kStride,
  kCacheCapacity,
  kDependenceChain,
  kScalarMaths,
  kNotVectorised,
  kAliasing,
  kGather,
  kDivision,
  kSpills,
  kImbalance,
  kSmallParallel,
  kRace,
};

/// Why a loop is slow or wrong, and what to change.
struct Advice {
  AdviceKind kind = AdviceKind::kUnknown;
  std::string function;
  int line = 0;              ///< 0 if it is not known.
  std::string var;           ///< The loop's variable. Empty if it concerns the whole function.
  FrameId frame = kNoFrame;  ///< The id of the loop or the frame, which the window selects.
  std::string message;
  std::string remedy;
  /// An estimate of the share of the run's time that the remedy would save. 0 if there is none.
  double gain = 0;
  /// Legal steps of a schedule that carry out the remedy. Empty if it takes an edit.
  std::vector<std::string> steps;
};

/// As JSON spells it: "cache_capacity".
std::string ToString(AdviceKind kind);

}  // namespace loopscope::inline record
