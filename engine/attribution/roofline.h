#pragma once

#include <cmath>
#include <vector>

#include "attribution/attribution.h"

namespace loopscope {

struct RooflinePoint {
  size_t place = 0;
  double intensity = 0;  ///< Estimated operations for each byte of the kernel's arguments.
  double flops_per_second = 0;
};

/// One for each kernel that ran on the CPU, whose roofs they are, and does a known amount of
/// floating-point work.
inline std::vector<RooflinePoint> RooflinePoints(const Record& record, const Attribution& times) {
  std::vector<RooflinePoint> points;
  if (!record.run) return points;
  for (const KernelRecord& kernel : record.run->kernels) {
    const size_t place = times.places().IndexOf(kernel.frame);
    if (place == kNoPlace || !kernel.launches.empty()) continue;
    const RooflinePoint point{place, kernel.flops / kernel.tensor_bytes,
                              1e9 * kernel.flops / times[place].ns};
    const auto is_usable = [](double value) { return std::isfinite(value) && value > 0; };
    if (is_usable(point.intensity) && is_usable(point.flops_per_second)) points.push_back(point);
  }
  return points;
}

}  // namespace loopscope
