#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "trace/trace.h"

namespace loopscope::gui {

/// The lanes that are drawn: the trace's own, or those that remain when Python frames are hidden
/// and the slices inside them move up. The calls of modules stay, since they name the layers, and
/// so do the frames of a thread that has nothing else.
class ShownLanes {
 public:
  ShownLanes() = default;
  /// The trace must outlast this.
  ShownLanes(const Trace& trace, bool shows_python);

  std::span<const Lane> Of(TrackId track) const;
  /// Nothing if the slice is hidden.
  std::optional<size_t> LaneOf(SliceId slice) const;
  /// Whether the trace has any frame that can be hidden.
  bool has_python() const { return has_python_; }

 private:
  static constexpr uint32_t kHidden = UINT32_MAX;

  void HideFrames(const std::vector<bool>& is_mixed);

  const Trace* trace_ = nullptr;
  bool has_python_ = false;
  std::map<TrackId, std::vector<Lane>> replaced_;
  std::vector<uint32_t> lane_of_;  // By slice. It is empty if no track's lanes are replaced.
};

}  // namespace loopscope::gui
