#pragma once

#include <functional>

#include "schedule/recipes/stage.h"

// The sequences of steps that make a stage fast. The search tries many, and advice offers the best.

namespace loopscope::schedule {

/// One way to schedule a stage.
struct Recipe {
  enum class Kind : uint8_t { kAsItIs, kRegisterTile, kPartialSums, kVectorLoop };

  Kind kind = Kind::kAsItIs;
  /// Its choices. Recipes of one kind that differ in one of these are neighbours in a search.
  std::vector<int64_t> knobs;
  double cycles = 0;  ///< A rough estimate for each iteration, which only ranks the recipes.
  /// Applies the steps, or throws an input error. `stage` is as the schedule has it by then.
  std::function<void(StepWriter&, const Stage& stage)> apply;
};

/// A block of results stays in vector registers through the whole reduction, as in a matmul or a
/// convolution. The operands may be packed, and the loops blocked for the caches.
std::vector<Recipe> RegisterTiles(const Stage& stage);
/// Each lane of a vector keeps a partial result of a reduction along contiguous memory.
std::vector<Recipe> PartialSums(const Stage& stage);
/// A loop with independent iterations becomes the innermost, and is vectorised.
std::vector<Recipe> VectorLoops(const Stage& stage);

/// All of those, the most promising first.
std::vector<Recipe> RecipesFor(const Stage& stage);

/// The lanes of the processor's widest vector, for what the stage computes.
int64_t LanesFor(const Stage& stage);

/// Makes parallel, in each nest, an outer loop that `threads` can share evenly. With `choice` above
/// zero it passes over that many such loops.
void Parallelise(Schedule& schedule, const SizeBindings& sizes, int threads, int choice);

/// Computes each intermediate buffer inside the loop at `depth` of its consumer, where that is
/// legal. If it `inlines`, it first inlines those that are cheap to compute.
void FuseStages(Schedule& schedule, size_t depth, bool inlines);

}  // namespace loopscope::schedule
