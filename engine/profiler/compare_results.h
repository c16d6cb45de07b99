#pragma once

#include <span>

#include "record/record.h"
#include "runtime/ndarray.h"

namespace loopscope::inline profiler {

/// max|a - b| / max|b| over the finite elements. Matching NaNs and infinities are equal; one that
/// does not match, or a different shape or type, gives infinity.
double RelativeError(const NDArrayNode& a, const NDArrayNode& b);

/// Judges a result by the tolerance of its type, which is zero for integers.
CheckResult CompareResult(const NDArrayNode& result, const NDArrayNode& expected);
/// The worst of all results.
CheckResult CompareResults(std::span<const NDArray> results, std::span<const NDArray> expected);

int64_t CountNonFinite(const NDArrayNode& tensor);

}  // namespace loopscope::inline profiler
