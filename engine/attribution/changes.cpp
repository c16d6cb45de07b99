#include "attribution/changes.h"

#include <array>
#include <cmath>
#include <unordered_map>

#include "analysis/line_diff.h"

namespace loopscope {
namespace {

// What two places may have in common, beside their function.
enum Likeness : uint8_t { kName = 1, kBlock = 2, kLoopsAround = 4, kLastLine = 8 };

class PlaceKeys {
 public:
  PlaceKeys(const ProgramRecord& program, bool names_functions)
      : program_(program),
        places_(program),
        lines_(SplitLines(program.source)),
        names_functions_(names_functions),
        blocks_(places_.size(), kNoPlace) {
    for (size_t index = places_.size(), block = kNoPlace; index-- > 0;) {
      if (FrameAt(index).type_key.ends_with(".BlockFrame")) block = index;
      if (places_.Holds(index, block)) blocks_[index] = block;
    }
  }

  size_t size() const { return places_.size(); }

  // Empty if the place cannot be known in this way.
  std::string Key(size_t index, int likeness) const {
    const Place& place = places_[index];
    const FrameRecord& frame = FrameAt(index);
    const bool has_block = !frame.loops.empty() && blocks_[index] != kNoPlace;
    // A nest whose loops were all split or renamed is still the nest around that block.
    if ((likeness & kName) == 0 && (!has_block || place.loop >= 0)) return "";
    std::string key =
        names_functions_ && place.function != kNoPlace ? FrameAt(place.function).function : "";
    key += "\n" + (place.loop >= 0 ? "loop" : frame.type_key) + "\n";
    if (place.function == index) return key;
    if ((likeness & kName) != 0) key += NameAt(index, likeness);
    if ((likeness & kBlock) != 0 && has_block) key += "\n" + FrameAt(blocks_[index]).label;
    for (size_t outer = place.parent; (likeness & kLoopsAround) != 0 && outer != kNoPlace;
         outer = places_[outer].parent) {
      if (places_[outer].loop >= 0) key += "\n" + NameAt(outer, likeness);
    }
    if ((likeness & kLastLine) != 0 && frame.end_line > 0 && frame.end_line <= std::ssize(lines_)) {
      const std::string_view line = lines_[frame.end_line - 1];
      key.append("\n").append(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
    }
    return key;
  }

 private:
  const FrameRecord& FrameAt(size_t index) const { return program_.frames[places_[index].frame]; }

  const std::string& NameAt(size_t index, int likeness) const {
    const FrameRecord& frame = FrameAt(index);
    if (!frame.loops.empty()) return frame.loops[std::max(places_[index].loop, 0)].var;
    return likeness == kName && !frame.function.empty() ? frame.function : frame.label;
  }

  const ProgramRecord& program_;
  Places places_;
  std::vector<std::string_view> lines_;
  bool names_functions_;
  std::vector<size_t> blocks_;  // The first in each place.
};

double Uncertainty(const PlaceTime& time) {
  return std::hypot(time.noise * time.ns, (time.high_ns - time.low_ns) / 2);
}

}  // namespace

std::vector<size_t> MatchPlaces(const ProgramRecord& before, const ProgramRecord& after) {
  const bool names_functions = before.entries.size() != 1 || after.entries.size() != 1;
  const PlaceKeys old_keys(before, names_functions);
  const PlaceKeys new_keys(after, names_functions);
  std::vector<size_t> matches(new_keys.size(), kNoPlace);
  std::vector<bool> is_taken(old_keys.size());
  for (const int likeness : std::initializer_list<int>{
           kName | kBlock | kLoopsAround | kLastLine, kName | kBlock | kLastLine,
           kName | kBlock | kLoopsAround, kName | kBlock, kName, kBlock}) {
    std::unordered_map<std::string, std::array<std::vector<size_t>, 2>> alike;
    for (size_t place = 0; place < old_keys.size(); ++place) {
      if (!is_taken[place]) alike[old_keys.Key(place, likeness)][0].push_back(place);
    }
    for (size_t place = 0; place < new_keys.size(); ++place) {
      if (matches[place] == kNoPlace) alike[new_keys.Key(place, likeness)][1].push_back(place);
    }
    for (const auto& [key, sides] : alike) {
      // If one of several has come or gone, a guess could report a change that never happened.
      if (key.empty() || sides[0].size() != sides[1].size()) continue;
      for (size_t i = 0; i < sides[0].size(); ++i)
        is_taken[matches[sides[1][i]] = sides[0][i]] = true;
    }
  }
  return matches;
}

Change ChangeBetween(const PlaceTime& before, const PlaceTime& after) {
  return {before.ns, after.ns, std::hypot(Uncertainty(before), Uncertainty(after))};
}

std::vector<std::optional<Change>> CompareTimes(const Record& before,
                                                const Attribution& times_before,
                                                const Record& after,
                                                const Attribution& times_after) {
  const std::vector<size_t> matches = MatchPlaces(before.program, after.program);
  std::vector<std::optional<Change>> changes(matches.size());
  if (before.is_disturbed() || after.is_disturbed()) return changes;
  for (size_t place = 0; place < matches.size(); ++place) {
    if (matches[place] == kNoPlace) continue;
    const PlaceTime& was = times_before[matches[place]];
    const PlaceTime& is = times_after[place];
    if (was.is_measured() && is.is_measured()) changes[place] = ChangeBetween(was, is);
  }
  return changes;
}

}  // namespace loopscope
