#include "record/program_record.h"

#include <algorithm>

namespace loopscope::inline record {

FrameId ProgramRecord::StartFrame() const {
  const auto entry = std::ranges::find(entries, default_entry, &EntryRecord::name);
  return entry == entries.end() ? kNoFrame : entry->frame;
}

std::optional<size_t> ProgramRecord::IndexOf(FrameId id) const {
  // A frame's loops take the ids that follow its own.
  const auto after = std::ranges::upper_bound(frames, id, {}, &FrameRecord::id);
  if (after == frames.begin() || id > std::prev(after)->id + std::ssize(std::prev(after)->loops))
    return std::nullopt;
  return std::prev(after) - frames.begin();
}

const FrameRecord* ProgramRecord::Find(FrameId id) const {
  const std::optional<size_t> index = IndexOf(id);
  return index ? &frames[*index] : nullptr;
}

const FrameRecord* ProgramRecord::FrameAtLine(int line) const {
  const FrameRecord* innermost = nullptr;
  for (const FrameRecord& frame : frames) {
    if (frame.line <= line && line <= frame.end_line) innermost = &frame;
  }
  return innermost;
}

std::vector<std::vector<size_t>> ProgramRecord::Children() const {
  std::vector<std::vector<size_t>> children(frames.size() + 1);
  for (size_t i = 0; i < frames.size(); ++i)
    children[IndexOf(frames[i].parent).value_or(frames.size())].push_back(i);
  return children;
}

}  // namespace loopscope::inline record
