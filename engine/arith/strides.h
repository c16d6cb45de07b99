#pragma once

#include <optional>

#include "arith/accesses.h"
#include "ir/integer_ops.h"

// How loops walk memory, as plain numbers for estimates. Nothing here proves anything.

namespace loopscope::arith {

/// How an access moves from one iteration of a loop to the next.
struct Stride {
  enum class Kind : uint8_t {
    kRegular,
    kIrregular,  ///< Its index divides the loop's variable, so `bytes` is only the usual step.
    kIndirect,   ///< Its index is read from memory, so `bytes` is not known.
  };
  Kind kind = Kind::kRegular;
  int64_t bytes = 0;

  bool moves() const { return bytes != 0 || kind != Kind::kRegular; }
  bool operator==(const Stride&) const = default;
};

/// An access, and the loops around it.
struct MemoryWalk {
  struct Level {
    const ForNode* loop = nullptr;
    double trips = 0;  ///< In the middle iteration of the outer loops. NaN if data decides.
    Stride stride;
  };

  /// `sizes` must give a value to each symbolic size.
  MemoryWalk(const Access& access, const SizeBindings& sizes);

  std::vector<Level> levels;  ///< Outermost first.
  int64_t offset = 0;         ///< In bytes, when every loop's variable is zero.
  int element_bytes = 0;
  double buffer_bytes = 0;
};

}  // namespace loopscope::arith
