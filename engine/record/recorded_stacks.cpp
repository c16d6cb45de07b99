#include "record/recorded_stacks.h"

#include <algorithm>

namespace loopscope::inline record {

RecordedStacks::RecordedStacks(const Recording& recording, const SampleTable& samples)
    : recording_(recording), stacks_(samples.stacks) {
  for (StackId node = 0; node < std::ssize(stacks_.caller); ++node) {
    const StackId caller = stacks_.caller[node];
    const uint64_t place = stacks_.return_address[node];
    const StackId outer = caller != kNoStack ? innermost_in_loop_[caller] : kNoStack;
    innermost_in_loop_.push_back(IsInLoop(recording.places[place]) ? node : outer);
    is_whole_.push_back(place != Recording::kUnknownCallers && IsWhole(caller));
  }
}

const Recording::Place& RecordedStacks::ChargedPlace(uint64_t place, StackId stack) const {
  const Recording::Place& own = recording_.places[place];
  if (IsInLoop(own) || stack == kNoStack || innermost_in_loop_[stack] == kNoStack) return own;
  return recording_.places[stacks_.return_address[innermost_in_loop_[stack]]];
}

std::optional<std::string> DamageOf(const Recording& recording, const SampleTable& samples,
                                    const ProgramRecord& program) {
  constexpr int64_t kLongestPeriod = int64_t{1} << 40;
  const auto is_file = [&](int file) { return file >= 0 && file < std::ssize(recording.files); };
  const auto is_frame = [&](FrameId id, std::string_view type_key) {
    const FrameRecord* frame = program.Find(id);
    return frame != nullptr && frame->id == id && frame->type_key == type_key;
  };
  for (FrameId next = 0; const FrameRecord& frame : program.frames) {
    const bool is_loop = frame.type_key == native_frame::kLoop;
    const bool is_placed = is_loop ? is_frame(frame.parent, native_frame::kLoop) ||
                                         is_frame(frame.parent, native_frame::kFunction)
                                   : frame.type_key == native_frame::kModule ||
                                         is_frame(frame.parent, native_frame::kModule);
    if (!is_placed || frame.id != next || frame.loops.size() != (is_loop ? 1 : 0) ||
        (is_loop && (frame.loops[0].id != next + 1 || recording.LoopOf(frame.id) == nullptr)) ||
        (frame.file != -1 && !is_file(frame.file)))
      return "a frame is out of place, or has no such file";
    next += is_loop ? 2 : 1;
  }
  for (const Recording::Function& function : recording.functions) {
    if (function.module >= recording.modules.size() ||
        (function.frame != kNoFrame && !is_frame(function.frame, native_frame::kFunction)))
      return "a function has no such module or frame";
  }
  for (const Recording::Place& place : recording.places) {
    if (place.function >= recording.functions.size() ||
        !std::ranges::all_of(place.lines, is_file, &Recording::Line::file) ||
        (place.frame != recording.functions[place.function].frame &&
         !is_frame(place.frame, native_frame::kLoop)))
      return "a place has no such function, loop or file";
  }
  const auto is_place = [&](uint64_t place) { return place < recording.places.size(); };
  const auto has_frame = [&](uint64_t place) {
    return is_place(place) && recording.places[place].frame != kNoFrame;
  };
  if (!std::ranges::all_of(samples.address, has_frame) ||
      !std::ranges::all_of(samples.stacks.return_address, is_place))
    return "a sample has no such place";
  if (std::ranges::any_of(samples.period, [](int64_t period) { return period > kLongestPeriod; }))
    return "a sample has an impossible period";
  return std::nullopt;
}

}  // namespace loopscope::inline record
