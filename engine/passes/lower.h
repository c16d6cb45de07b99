#pragma once

#include <span>
#include <string>
#include <vector>

#include "ir/module.h"
#include "support/listing.h"

// The passes that take a kernel from what the user wrote to what a code generator needs. Each
// keeps the origins of the statements that it changes. None accepts a kernel with blockers.

namespace loopscope::inline passes {

/// Writes out each lane of every vector, and gives a buffer of vectors one more dimension. It is
/// the one pass that `reference` runs too.
PrimFunc ScalariseVectors(const PrimFunc& kernel);
/// A buffer's memory as scalars.
Buffer ScalarView(const Buffer& buffer);

/// Replaces each block by lets for its axes, conditions for its predicate and init, and
/// declarations for its buffers.
PrimFunc LowerBlocks(const PrimFunc& kernel);

/// Turns thread-bound loops and thread launches into serial loops.
PrimFunc SerialiseThreads(const PrimFunc& kernel);

/// Writes out windows, small integer lets and loops of one iteration, so that indices can be
/// compared.
PrimFunc InlineIndices(const PrimFunc& kernel);

/// Simplifies integer arithmetic, and drops the branches that are never taken.
PrimFunc SimplifyIndices(const PrimFunc& kernel);

/// Moves each buffer that a block allocated into the innermost loop whose iterations read only what
/// they wrote themselves, and shrinks it to what one iteration touches. Needs `InlineIndices`
/// first.
PrimFunc CompactScratch(const PrimFunc& kernel);

/// For a build without `CompactScratch`: makes serial each parallel loop whose threads would share
/// a buffer that the pass might have given to each of them. Needs `LowerBlocks` first.
PrimFunc SerialiseScratchLoops(const PrimFunc& kernel);

inline constexpr const char* kUnrollPragma = "pragma_auto_unroll_max_step";

/// Marks as unrolled the innermost loops whose stores stay within a `pragma_auto_unroll_max_step`.
PrimFunc ApplyUnrollPragmas(const PrimFunc& kernel);

/// Writes out the unrolled loops whose variables are in conditions, and simplifies each copy.
PrimFunc DecideUnrolledConditions(const PrimFunc& kernel);

/// A split that does not divide leaves a bounds test in a vectorised loop. This tests the last lane
/// instead, and runs a plain loop only at the ragged edge. Needs `LowerBlocks` first.
PrimFunc SplitGuardedVectors(const PrimFunc& kernel);

/// Moves a vectorised loop inside the loops in its body, if its lanes are independent.
PrimFunc ShapeVectorLoops(const PrimFunc& kernel);

/// Guards every index and integer divisor that cannot be proved safe. Needs `LowerBlocks` first.
PrimFunc InsertChecks(const PrimFunc& kernel);

/// Makes every access one 64-bit index into a buffer that spans its whole allocation, and every
/// allocation an `Allocate`. Needs `LowerBlocks` and `InlineIndices` first.
PrimFunc FlattenBuffers(const PrimFunc& kernel);

/// The annotation of a vectorised loop that became a plain one, because its lanes take different
/// branches or have allocations of their own.
inline constexpr const char* kLanesDiverge = "loopscope.lanes_diverge";

/// Writes the body of each vectorised loop with vectors. Needs `FlattenBuffers` first.
PrimFunc VectorizeLoops(const PrimFunc& kernel);

enum class Checks : bool { kOff, kOn };

/// A kernel as one pass left it.
struct LoweringStep {
  std::string pass;
  PrimFunc kernel;
  int64_t nanos = 0;
};

struct Lowering {
  explicit Lowering(const PrimFunc& kernel) : steps{{"As written", kernel}} {}
  /// If `LOOPSCOPE_VERIFY_IR` is set, as it is in the tests, a pass that leaves the kernel
  /// ill-formed is an error.
  void Run(const char* name, PrimFunc (*pass)(const PrimFunc&));

  std::vector<LoweringStep> steps;
};

/// The passes above, in order, after a step that holds the kernel as it was given.
std::vector<LoweringStep> LoweringSteps(const PrimFunc& kernel, Checks checks);
inline PrimFunc LowerForCpu(const PrimFunc& kernel, Checks checks) {
  return LoweringSteps(kernel, checks).back().kernel;
}

std::vector<Listing> ListSteps(std::span<const LoweringStep> steps);

/// Whether `Checks::kOn` would add any check.
bool NeedsChecks(const PrimFunc& kernel);

}  // namespace loopscope::inline passes
