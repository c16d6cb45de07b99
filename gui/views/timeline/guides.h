#pragma once

#include <QString>
#include <memory>
#include <optional>
#include <vector>

#include "document/snapshot.h"
#include "trace/counter.h"

namespace loopscope::gui {

/// What the timeline takes from the analysis of its trace. It arrives after the slices are drawn.
struct Guides {
  /// A step or a phase on the ruler.
  struct Stretch {
    TimeSpan span;
    QString label;
    SliceId slice = kNoSlice;
    Purpose purpose = Purpose::kStep;
    bool is_steady = true;
  };
  struct Load {
    const GpuDevice* device = nullptr;
    uint32_t process = 0;
    std::optional<Counter> queue_depth;
  };

  /// This is for the background, as it makes the snapshot's analysis if that does not exist yet.
  explicit Guides(const Snapshot& snapshot);

  /// Those that are not empty, from the top. Each is in order of time.
  std::vector<std::vector<Stretch>> rulers;
  QString ruler_rank;  ///< Whose steps those are, if there are several ranks.
  /// Whether the host runs ahead, so that the rulers show when a device does the work.
  bool is_in_device_time = false;
  std::optional<TimeSpan> typical_step;
  std::vector<Load> loads;
  std::shared_ptr<const session::LazyAnalysis> analysis;  ///< It holds the devices.
};

/// Null if `time` lies between the stretches of the ruler.
const Guides::Stretch* StretchAt(std::span<const Guides::Stretch> ruler, int64_t time);

/// For each slice, the class that the Efficiency view counts it in, if any.
using SliceClasses = std::vector<std::optional<WorkClass>>;
SliceClasses ClassesOfSlices(const Analysis& analysis);

}  // namespace loopscope::gui
