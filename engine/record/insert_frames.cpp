#include "record/insert_frames.h"

namespace loopscope::inline record {

std::map<FrameId, FrameId> InsertFrames(ProgramRecord& program, std::vector<FrameRecord> added) {
  std::ranges::move(added, std::back_inserter(program.frames));
  const std::vector<std::vector<size_t>> children = program.Children();
  std::map<FrameId, FrameId> ids{{kNoFrame, kNoFrame}};
  std::vector<FrameRecord> ordered;
  FrameId next = 0;
  const auto add_below = [&](const auto& self, size_t parent) -> void {
    for (const size_t index : children[parent]) {
      FrameRecord& frame = ordered.emplace_back(std::move(program.frames[index]));
      ids[frame.id] = next++;
      for (const LoopRecord& loop : frame.loops) ids[loop.id] = next++;
      self(self, index);
    }
  };
  add_below(add_below, program.frames.size());
  program.frames = std::move(ordered);

  const auto update = [&](auto&... id) { ((id = ids.at(id)), ...); };
  for (FrameRecord& frame : program.frames) {
    update(frame.id, frame.parent, frame.callee);
    for (LoopRecord& loop : frame.loops) update(loop.id);
  }
  for (DataflowNode& node : program.dataflow) {
    update(node.frame, node.done_by);
    for (FrameId& input : node.inputs) update(input);
  }
  for (FrameId& frame : program.built.frames) update(frame);
  for (Remark& blocker : program.blockers) update(blocker.frame);
  for (BuilderEventRecord& event : program.builder_events) update(event.frame);
  for (TensorRecord& constant : program.constants) update(constant.frame);
  for (EntryRecord& entry : program.entries) update(entry.frame);
  return ids;
}

}  // namespace loopscope::inline record
