#include "attribution/changes.h"

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

namespace loopscope {
namespace {

// What places have in common, from the most that they can to the least that will do.
enum class Likeness : uint8_t { kNameAndBlock, kName, kBlock };

std::vector<std::string> KeysOf(const ProgramRecord& program, const Places& places,
                                Likeness likeness) {
  std::vector<std::string> keys(places.size());
  size_t block = kNoPlace;  // The first from here on.
  for (size_t index = places.size(); index-- > 0;) {
    const Place& place = places[index];
    const FrameRecord& frame = program.frames[place.frame];
    if (frame.type_key.ends_with(".BlockFrame")) block = index;
    const std::string_view inside = places.Holds(index, block) && likeness != Likeness::kName
                                        ? program.frames[places[block].frame].label
                                        : std::string_view();
    std::string_view name =
        frame.loops.empty() ? frame.label : frame.loops[std::max(place.loop, 0)].var;
    if (frame.loops.empty() && likeness == Likeness::kName)
      name = !frame.function.empty() ? frame.function : name;
    if (likeness == Likeness::kBlock) {
      // A nest whose loops were all split or renamed is still the nest around that block.
      if (frame.loops.empty() || place.loop >= 0 || inside.empty()) continue;
      name = "";
    }
    const std::string_view function = place.function != kNoPlace
                                          ? program.frames[places[place.function].frame].function
                                          : std::string_view();
    keys[index] = fmt::format("{}\n{}\n{}\n{}", function, place.loop >= 0 ? "loop" : frame.type_key,
                              name, frame.loops.empty() ? "" : inside);
  }
  return keys;
}

double Uncertainty(const PlaceTime& time) {
  return std::hypot(time.noise * time.ns, (time.high_ns - time.low_ns) / 2);
}

}  // namespace

std::vector<size_t> MatchPlaces(const ProgramRecord& before, const ProgramRecord& after) {
  const Places old_places(before);
  const Places new_places(after);
  std::vector<size_t> matches(new_places.size(), kNoPlace);
  std::vector<bool> is_taken(old_places.size());
  for (const Likeness likeness : {Likeness::kNameAndBlock, Likeness::kName, Likeness::kBlock}) {
    if (std::ranges::count(matches, kNoPlace) == 0) break;
    const std::vector<std::string> old_keys = KeysOf(before, old_places, likeness);
    std::unordered_map<std::string_view, std::vector<size_t>> free;  // The first at the back.
    for (size_t place = old_keys.size(); place-- > 0;) {
      if (!is_taken[place] && !old_keys[place].empty()) free[old_keys[place]].push_back(place);
    }
    for (size_t place = 0; const std::string& key : KeysOf(after, new_places, likeness)) {
      size_t& match = matches[place++];
      const auto found = free.find(key);
      if (match != kNoPlace || found == free.end() || found->second.empty()) continue;
      is_taken[match = found->second.back()] = true;
      found->second.pop_back();
    }
  }
  return matches;
}

std::vector<std::optional<Change>> CompareTimes(const Record& before,
                                                const Attribution& times_before,
                                                const Record& after,
                                                const Attribution& times_after) {
  const std::vector<size_t> matches = MatchPlaces(before.program, after.program);
  std::vector<std::optional<Change>> changes(matches.size());
  for (size_t place = 0; place < matches.size(); ++place) {
    if (matches[place] == kNoPlace) continue;
    const PlaceTime& was = times_before[matches[place]];
    const PlaceTime& is = times_after[place];
    if (was.is_measured() && is.is_measured())
      changes[place] = {was.ns, is.ns, std::hypot(Uncertainty(was), Uncertainty(is))};
  }
  return changes;
}

}  // namespace loopscope
