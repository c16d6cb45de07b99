#include "document/selection.h"

#include <set>

#include "analysis/search.h"
#include "attribution/frame_times.h"

namespace loopscope {

Selection Selection::OfFrame(const Record& record, FrameId frame) {
  const FrameRecord* found = record.program.Find(frame);
  if (found == nullptr) return {};
  return {.frame = found->id, .line = found->line, .lit = SlicesOfFrame(record, frame)};
}

Selection Selection::OfSlice(const Record& record, SliceId slice) {
  Selection selection = OfFrame(record, slice == kNoSlice ? kNoFrame : record.trace.Frame(slice));
  selection.slice = slice;
  return selection;
}

Selection Selection::OfLine(const Record& record, int line) {
  const FrameRecord* frame = record.program.FrameAtLine(line);
  Selection selection = OfFrame(record, frame != nullptr ? frame->id : kNoFrame);
  selection.line = line;
  return selection;
}

Selection Selection::OfName(const Record& record, const std::string& name,
                            const std::optional<Region>& region) {
  std::vector<SliceId> named = SlicesNamed(record.trace, name, region.value_or(Region()));
  std::set<FrameId> frames;
  for (const SliceId slice : named) frames.insert(record.trace.Frame(slice));
  // Several call sites have their kernel in common.
  const FrameRecord* first = frames.empty() ? nullptr : record.program.Find(*frames.begin());
  Selection selection = first == nullptr
                            ? Selection()
                            : OfFrame(record, frames.size() == 1 ? first->id : first->callee);
  selection.lit = std::move(named);
  selection.region = region;
  return selection;
}

}  // namespace loopscope
