#include "record/recording.h"

#include <algorithm>

namespace loopscope::inline record {

const Recording::Loop* Recording::LoopOf(FrameId frame) const {
  const auto found = std::ranges::lower_bound(loops, frame, {}, &Loop::frame);
  return found != loops.end() && found->frame == frame ? &*found : nullptr;
}

std::string_view Recording::TextOf(int file, int line) const {
  if (file < 0 || file >= std::ssize(files) || line <= 0 || files[file].is_newer_than_code)
    return {};
  std::string_view text = files[file].text;
  for (; line > 1 && !text.empty(); --line)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  text = text.substr(0, text.find('\n'));
  text = text.substr(0, text.find_last_not_of(" \t\r{") + 1);
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

}  // namespace loopscope::inline record
