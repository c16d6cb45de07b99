#include "replay/replay.h"

namespace loopscope {

Replay::Replay(const ProgramRecord& program, const Places& places) {
  // For each place, the row after its head, and the row after all that is in it.
  std::vector<int> heads(places.size());
  std::vector<int> ends(places.size());
  const Listing& built = program.built;
  for (int row = 0; row < std::min(std::ssize(built.frames), std::ssize(built.lines)); ++row) {
    const size_t place = places.IndexOf(built.frames[row]);
    if (place == kNoPlace) continue;
    const size_t frame = places.OfFrame(places[place].frame);
    if (built.lines[row] == program.frames[places[place].frame].line &&
        (heads[frame] == 0 || heads[frame] == row))
      heads[frame] = row + 1;
    ends[place] = row + 1;
  }
  for (size_t place = places.size(); place-- > 0;) {
    if (const size_t parent = places[place].parent; parent != kNoPlace)
      ends[parent] = std::max(ends[parent], ends[place]);
  }
  Step step;
  for (const BuilderEventRecord& event : program.builder_events) {
    step.subject = places.IndexOf(event.frame);
    if (step.subject != kNoPlace && event.kind != "callback") {
      const bool enters = event.kind == "enter";
      step.top =
          enters ? step.subject : places.IndexOf(program.frames[places[step.subject].frame].parent);
      step.rows = std::max(step.rows, (enters ? heads : ends)[step.subject]);
    }
    steps_.push_back(step);
  }
}

}  // namespace loopscope
