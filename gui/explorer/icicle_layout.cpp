#include "explorer/icicle_layout.h"

#include <array>

namespace loopscope {
namespace {

class IcicleLayout {
 public:
  IcicleLayout(const Record& record, const Attribution& times, double least_width)
      : record_(record), times_(times), places_(times.places()), least_width_(least_width) {}

  void Add(size_t place, int depth, double left, double width) {
    constexpr int kDeepest = 64;  // A graph function may call itself.
    if (width < least_width_ || depth == kDeepest) return;
    if (depth == 0 || !IsOnlyAScope(place)) boxes.push_back({place, depth++, left, width});
    const size_t callee = record_.run ? places_.IndexOf(FrameOf(place).callee) : kNoPlace;
    const size_t body = callee != kNoPlace ? callee : place;
    AddChildren(body + 1, places_[body].end, Weight(body), depth, left, width);
  }

  void AddChildren(size_t first, size_t end, double whole, int depth, double left, double width) {
    if (whole <= 0) return;
    const double right = left + width;
    for (size_t child = first; child < end; child = places_[child].end) {
      const double part = std::min(right - left, width * Weight(child) / whole);
      Add(child, depth, left, part);
      left += part;
    }
  }

  std::vector<IcicleBox> boxes;

 private:
  const FrameRecord& FrameOf(size_t place) const {
    return record_.program.frames[places_[place].frame];
  }

  double Weight(size_t place) const {
    return record_.run ? times_[place].ns : static_cast<double>(places_[place].end - place);
  }

  bool IsOnlyAScope(size_t place) const {
    static constexpr auto kScopes = std::to_array<std::string_view>(
        {"LetFrame", "DeclBufferFrame", "AllocateFrame", "AllocateConstFrame", "AttrFrame",
         "AssertFrame", "relax.BlockFrame"});
    const FrameRecord& frame = FrameOf(place);
    if (frame.callee != kNoFrame) return false;  // A call must count toward the depth.
    if (!frame.loops.empty()) return places_[place].loop < 0;
    return std::ranges::any_of(
        kScopes, [&](std::string_view kind) { return frame.type_key.ends_with(kind); });
  }

  const Record& record_;
  const Attribution& times_;
  const Places& places_;
  double least_width_;
};

}  // namespace

std::vector<IcicleBox> LayOutIcicle(const Record& record, const Attribution& times, size_t root,
                                    double least_width) {
  if (root == kNoPlace && !times.profile().nodes.empty())
    root = times.places().IndexOf(record.program.StartFrame());
  if (root == kNoPlace && record.run) {
    const auto entry = std::ranges::find(record.program.entries, record.run->settings.function,
                                         &EntryRecord::name);
    if (entry != record.program.entries.end()) root = times.places().IndexOf(entry->frame);
  }
  IcicleLayout layout(record, times, least_width);
  if (root != kNoPlace) {
    layout.Add(root, 0, 0, 1);
  } else if (!record.run) {
    layout.AddChildren(0, times.places().size(), static_cast<double>(times.places().size()), 0, 0,
                       1);
  }
  return std::move(layout.boxes);
}

}  // namespace loopscope
