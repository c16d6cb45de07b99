#pragma once

#include "schedule/draft.h"

namespace loopscope::schedule {

/// `stmt` with its blocks written as plain statements. Axes, windows and integer lets are written
/// out, so that each index is in terms of loop variables.
Stmt WithoutBlocks(const Stmt& stmt);

/// Does that to the whole nest that `loop` is in. A step needs it before it changes an access or
/// divides a block, since a block may use no loop variable from outside.
void OpenBlocks(Draft& draft, const Var& loop);

}  // namespace loopscope::schedule
