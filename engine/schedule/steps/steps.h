#pragma once

#include "schedule/draft.h"

// The steps of a schedule. One that is not legal is an input error that says why, and may leave the
// draft half changed.

namespace loopscope::schedule {

/// `factors` are the extents of all the new loops but the outermost.
void SplitLoop(Draft& draft, const Var& loop, std::span<const int64_t> factors);
/// The loops take each other's places, and those between them stay where they are.
void Reorder(Draft& draft, std::span<const Var> order);
void Fuse(Draft& draft, std::span<const Var> loops);

/// The loops that follow `loop` take the kind too, where that is legal.
void SetKind(Draft& draft, const Var& loop, ForKind kind);

/// Each iteration of `loop` first copies what it reads of `buffer`, in the order in which it reads
/// it. With `is_before`, the copy is made once, before the loop.
void CacheRead(Draft& draft, const Buffer& buffer, const Var& loop, bool is_before);
/// Each iteration of `loop` works on a copy of its part of `buffer`, and writes that back.
void CacheWrite(Draft& draft, const Buffer& buffer, const Var& loop);

/// Each iteration of `loop` computes the part of `buffer` that it reads.
void ComputeAt(Draft& draft, const Buffer& buffer, const Var& loop);
/// Each read of `buffer` computes its element.
void ComputeInline(Draft& draft, const Buffer& buffer);

/// The branch in `stmt` that initialises a reduction in its first iteration, or null. `stmt` must
/// have no blocks.
const IfThenElseNode* FindInitialisation(const Stmt& stmt);
/// Moves the initialisation of a reduction to just before `loop`.
void DecomposeReduction(Draft& draft, const Var& loop);
/// Gives each iteration of `loop` partial results of its own, and combines those afterwards.
void Rfactor(Draft& draft, const Var& loop);

}  // namespace loopscope::schedule
