#include "profiler/compare_results.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace loopscope::inline profiler {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double Tolerance(DataType dtype) {
  if (!dtype.is_float()) return 0;
  if (dtype.bits() == 16) return 1e-2;
  return dtype.bits() == 32 ? 1e-4 : 1e-6;  // A float64 result may pass through float32.
}

}  // namespace

double RelativeError(const NDArrayNode& a, const NDArrayNode& b) {
  if (a.dtype() != b.dtype() || a.shape() != b.shape()) return kInfinity;
  double difference = 0;
  double magnitude = 0;
  for (int64_t i = 0, count = a.size(); i < count; ++i) {
    const double x = a.Get(i);
    const double y = b.Get(i);
    if (std::isfinite(x) && std::isfinite(y)) {
      difference = std::max(difference, std::abs(x - y));
      magnitude = std::max(magnitude, std::abs(y));
    } else if (x != y && !(std::isnan(x) && std::isnan(y))) {
      return kInfinity;
    }
  }
  // Large integers can differ by less than a double shows.
  if (a.dtype().is_integer() && !std::ranges::equal(a.bytes(), b.bytes()))
    difference = std::max(difference, 1.0);
  if (difference == 0) return 0;
  return magnitude == 0 ? kInfinity : difference / magnitude;
}

CheckResult CompareResult(const NDArrayNode& result, const NDArrayNode& expected) {
  const double error = RelativeError(result, expected);
  const double tolerance = Tolerance(expected.dtype());
  return {error <= tolerance, error, tolerance};
}

CheckResult CompareResults(std::span<const NDArray> results, std::span<const NDArray> expected) {
  if (results.size() != expected.size()) return {.relative_error = kInfinity};
  std::vector<CheckResult> checks;
  checks.reserve(results.size());
  for (size_t i = 0; i < results.size(); ++i)
    checks.push_back(CompareResult(*results[i], *expected[i]));
  return WorstCheck(checks);
}

int64_t CountNonFinite(const NDArrayNode& tensor) {
  int64_t found = 0;
  for (int64_t i = 0, count = tensor.size(); i < count; ++i)
    found += std::isfinite(tensor.Get(i)) ? 0 : 1;
  return found;
}

}  // namespace loopscope::inline profiler
