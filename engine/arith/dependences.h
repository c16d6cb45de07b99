#pragma once

#include <optional>
#include <span>
#include <vector>

#include "arith/accesses.h"
#include "ir/integer_ops.h"

// Which runs of two accesses touch the same element. The answers are exact where indices, bounds
// and conditions are sums of loop variables with quotients and remainders by constants. Elsewhere,
// as for an index that is loaded from memory, they assume the worst and say that they are not sure.
// Different parameters of a kernel are taken to be different memory.

namespace loopscope::arith {

/// Two iterations of one loop touch an element, and at least one of them writes it.
struct Dependence {
  struct Example {
    int64_t source_iteration = 0;
    int64_t sink_iteration = 0;
    std::vector<int64_t> element;  ///< The indices of `source`.
  };

  Access source;  ///< In the earlier iteration.
  Access sink;
  /// The sink does not simply follow the source in the text. Such a dependence is broken when all
  /// iterations take each step together, as the lanes of a vector do.
  bool is_backward = false;
  /// A case in which it happens. There is none if it could only not be ruled out.
  std::optional<Example> example;
};

enum class Direction : uint8_t {
  kAny,
  kBackward,
  /// The sink is in an earlier iteration of the loop that is this loop's whole body. Such a
  /// dependence is broken when the two loops are interchanged.
  kAgainstInner,
};

/// The dependences that `loop` carries, within one iteration of the loops `around` it. Memory that
/// is allocated inside the loop carries none. `sizes` gives values to symbolic sizes.
std::vector<Dependence> CarriedDependences(const ForNode& loop, const Context& around,
                                           Direction direction, const SizeBindings& sizes = {});

using PairFilter = std::function<bool(const Access& source, const Access& sink)>;

/// One of those dependences, between two accesses that `is_wanted`. A certain one is preferred.
std::optional<Dependence> FindDependence(const ForNode& loop, const Context& around,
                                         Direction direction, const PairFilter& is_wanted);

/// Whether it is certain that every element which an iteration of the loop at `depth` reads was
/// written earlier in that same iteration. Each iteration may then have a copy of its own.
/// `accesses` are all those of one buffer, in the order of `ListAccesses`.
bool ReadsOnlyOwnWrites(std::span<const Access> accesses, size_t depth);

}  // namespace loopscope::arith
