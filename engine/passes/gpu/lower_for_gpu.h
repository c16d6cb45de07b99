#pragma once

#include <array>
#include <functional>

#include "passes/lower.h"

// The passes that take a kernel to launches on a GPU. What cannot be done is an input error.
//
// A launch is a nest of `LaunchThreadNode`s, one for each index that it uses, with none further in.
// Launches follow each other, inside nothing but declarations.

namespace loopscope::inline passes::gpu {

inline constexpr std::array kThreadTags{"blockIdx.x",  "blockIdx.y",  "blockIdx.z",
                                        "threadIdx.x", "threadIdx.y", "threadIdx.z"};

struct Launch {
  /// An empty list of threads if `stmt` is not a launch yet.
  explicit Launch(Stmt stmt);

  Stmt Build() const;
  /// Those that run together in a block.
  std::vector<Var> BlockThreads() const;

  std::vector<Ref<LaunchThreadNode>> threads;  ///< Their bodies mean nothing.
  Stmt body;
};

Ref<LaunchThreadNode> MakeThread(const std::string& tag, const PrimExpr& extent,
                                 const Origin& origin);

/// Rewrites each statement that is, or will be, a launch.
PrimFunc MapLaunches(const PrimFunc& kernel, const std::function<Stmt(const Stmt&)>& rewrite);

/// Makes all the loops on one thread index one variable, and virtual threads plain loops.
PrimFunc UnifyThreads(const PrimFunc& kernel);

/// A block with a reduce axis on a thread becomes a sum in each thread, and a tree in shared
/// memory.
PrimFunc ReduceAcrossThreads(const PrimFunc& kernel);

/// Gives a nest without threads one for each iteration of its independent loops. Needs
/// `LowerBlocks`.
PrimFunc BindDefaultThreads(const PrimFunc& kernel);

/// Moves each shared and local buffer to where it is used, and shrinks it to the region touched
/// there.
PrimFunc CompactBuffers(const PrimFunc& kernel);

/// Between accesses that different threads of a block may make to one element.
PrimFunc InsertBarriers(const PrimFunc& kernel);

/// All of the above, with the passes that a CPU needs too.
std::vector<LoweringStep> LoweringSteps(const PrimFunc& kernel, Checks checks);

}  // namespace loopscope::inline passes::gpu
