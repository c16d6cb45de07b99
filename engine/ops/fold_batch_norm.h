#pragma once

#include "ops/operator.h"

namespace loopscope::ops {

/// Changes the weights and the bias of a Conv so that it gives what `norm`, a BatchNormalization,
/// would make of its result. False, with nothing changed, unless all of those are constants that
/// fit.
bool FoldBatchNorm(Node& convolution, const Node& norm);

}  // namespace loopscope::ops
