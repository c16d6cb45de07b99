#pragma once

#include "backend/backend.h"
#include "native/loops/loop_body.h"
#include "passes/cache_model.h"

namespace loopscope::diagnose {

/// A loop of a kernel's machine code that is innermost, or that calls maths functions itself.
struct MachineLoop {
  native::LoopBody body;
  FrameId loop = kNoFrame;  ///< The loop of the source that it is a version of.
  int64_t samples = 0;
  int64_t maths_samples = 0;  ///< In the scalar maths functions that it calls.
};

/// Those with at least `least_samples`. `code` is the kernel's last listing, which need have no
/// samples if that is 0.
std::vector<MachineLoop> FindMachineLoops(const PrimFunc& source, const CompiledKernel& compiled,
                                          const Listing& code, const native::BinaryTools& tools,
                                          int64_t least_samples);

/// How many iterations of `loop` one trip of its machine code does. The addresses in the code move
/// that many times as far as the accesses in the text. Nothing if they do not agree on a number.
std::optional<int64_t> IterationsPerTrip(const native::LoopBody& body, const CacheModel& model,
                                         const ForNode* loop);

}  // namespace loopscope::diagnose
