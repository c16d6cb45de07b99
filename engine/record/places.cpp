#include "record/places.h"

#include <algorithm>

namespace loopscope {

Places::Places(const ProgramRecord& program) {
  for (size_t frame = 0; frame < program.frames.size(); ++frame) {
    const FrameRecord& record = program.frames[frame];
    const size_t parent = OfCode(record.parent);
    const bool is_function = !record.function.empty() && record.type_key.ends_with("Frame");
    const size_t function =
        is_function ? size() : (parent != kNoPlace ? places_[parent].function : kNoPlace);
    of_frame_.push_back(size());
    places_.push_back(
        {record.id, frame, -1, parent, 0, function,
         record.type_key.ends_with("WhileFrame") || record.type_key.ends_with("ThreadFrame")});
    for (int loop = 0; loop < std::ssize(record.loops); ++loop)
      places_.push_back({record.loops[loop].id, frame, loop, size() - 1, 0, function, true});
  }
  for (size_t i = size(); i-- > 0;) {
    Place& place = places_[i];
    place.end = std::max(place.end, i + 1);
    if (place.parent != kNoPlace)
      places_[place.parent].end = std::max(places_[place.parent].end, place.end);
  }
}

size_t Places::IndexOf(FrameId id) const {
  // As the builder gives them out, an id is its own index.
  if (id >= 0 && static_cast<size_t>(id) < size() && places_[id].id == id) return id;
  const auto found = std::ranges::lower_bound(places_, id, {}, &Place::id);
  return found != places_.end() && found->id == id ? found - places_.begin() : kNoPlace;
}

size_t Places::Innermost(size_t place) const {
  while (place + 1 < size() && places_[place + 1].loop >= 0) ++place;
  return place;
}

size_t Places::OfCode(FrameId origin) const {
  const size_t place = IndexOf(origin);
  return place != kNoPlace && places_[place].loop < 0 ? Innermost(place) : place;
}

std::string LabelOf(const ProgramRecord& program, const Place& place) {
  const FrameRecord& frame = program.frames[place.frame];
  if (place.loop < 0 || frame.loops.size() == 1) return frame.label;
  return "for " + frame.loops[place.loop].var + " in " + frame.loops[place.loop].extent;
}

}  // namespace loopscope
