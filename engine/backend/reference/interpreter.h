#pragma once

#include "ir/module.h"
#include "object/packed_func.h"

namespace loopscope {

/// A function that runs `kernel` as it was written, on one thread. It needs no lowering but that
/// of vectors, so it judges the passes as well as the code generators. Scratch memory starts as
/// zeros.
PackedFunc Interpret(const PrimFunc& kernel);

}  // namespace loopscope
