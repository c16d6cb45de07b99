#pragma once

#include <array>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// Why some time has no module.
enum class Unowned : uint8_t {
  kOutsideModules,  ///< Such as the loss and the optimizer.
  kUnlinkedBackward,
  kAccumulation,
  kCommunication,
  kReplayed,  ///< The graph's capture is not known.
  kNoLaunch,
};
inline constexpr size_t kUnownedReasons = 6;

/// A module with all that is below it.
struct ModuleTime {
  int64_t calls = 0;
  int64_t forward_ns = 0;
  int64_t backward_ns = 0;
  int64_t recomputed_ns = 0;  ///< It is a part of `backward_ns`.
};

/// The time of each module in the analysis's range: that of the work that it launched, or without a
/// device, that of the host.
class ModuleTimes {
 public:
  explicit ModuleTimes(const Analysis& analysis);

  /// One for each of the ownership's modules.
  const std::vector<ModuleTime>& modules() const { return modules_; }
  const std::array<int64_t, kUnownedReasons>& unowned_ns() const { return unowned_ns_; }

 private:
  std::vector<ModuleTime> modules_;
  std::array<int64_t, kUnownedReasons> unowned_ns_{};
};

/// The slices that have the time of a module and of those below it, in order.
std::vector<SliceId> SlicesOfModule(const Analysis& analysis, int32_t module);
std::vector<SliceId> UnownedSlices(const Analysis& analysis, Unowned reason);

}  // namespace loopscope::inline analysis
