#pragma once

#include <cmath>
#include <vector>

#include "attribution/attribution.h"

namespace loopscope::inline attribution {

struct RooflinePoint {
  size_t tree_node = 0;
  double intensity = 0;  ///< Estimated operations for each byte of its traffic.
  double flops_per_second = 0;
  /// Its traffic is what its loops bring into the first-level cache. If not, as for a library's
  /// call, only the size of its arguments is known.
  bool is_modelled = false;
};

/// One for each kernel that ran on the CPU, whose roofs they are, and does a known amount of
/// floating-point work.
inline std::vector<RooflinePoint> RooflinePoints(const Record& record, const Attribution& times) {
  std::vector<RooflinePoint> points;
  if (!record.run) return points;
  for (const KernelRecord& kernel : record.run->kernels) {
    const size_t tree_node = times.loop_tree().IndexOf(kernel.frame);
    if (tree_node == kNoTreeNode || !kernel.launches.empty()) continue;
    const RooflinePoint point{
        tree_node, kernel.flops / kernel.traffic_bytes.value_or(kernel.tensor_bytes),
        1e9 * kernel.flops / times[tree_node].ns, kernel.traffic_bytes.has_value()};
    const auto is_usable = [](double value) { return std::isfinite(value) && value > 0; };
    if (is_usable(point.intensity) && is_usable(point.flops_per_second)) points.push_back(point);
  }
  return points;
}

}  // namespace loopscope::inline attribution
