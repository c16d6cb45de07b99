#include "attribution/sampled_paths.h"

#include <ranges>
#include <unordered_map>

#include "record/recorded_stacks.h"

namespace loopscope::inline attribution {

FlameTree::Paths SampledPaths(const OpenedRecording& opened, const Attribution& times) {
  const Trace& trace = opened.trace;
  const LoopTree& tree = times.loop_tree();
  const RecordedStacks stacks(opened.recording, opened.samples);
  FlameTree::Paths paths;
  std::unordered_map<uint64_t, int32_t> known;
  std::vector<std::pair<StringId, FrameId>> path;  // From the innermost.
  for (const RecordingTimes::Group& group : times.recording()->groups) {
    path.clear();
    const Recording::Place& charged = stacks.ChargedPlace(group.place, group.stack);
    const bool has_callers = group.call == kNoSlice && stacks.IsWhole(group.stack);
    bool is_done = false;
    stacks.ForEachPlace(group.place, group.stack, [&](const Recording::Place& place) {
      if (std::exchange(is_done, is_done || (&place == &charged && !has_callers))) return;
      for (size_t node = tree.OfCode(place.frame); node != kNoTreeNode && tree[node].loop >= 0;
           node = tree[tree[node].parent].parent)
        path.emplace_back(paths.names.Intern(LabelOf(opened.program, tree[node])), tree[node].id);
      const Recording::Function& function = opened.recording.functions[place.function];
      path.emplace_back(paths.names.Intern(function.name), function.frame);
    });
    for (SliceId call = group.call; call != kNoSlice; call = trace.slices.parent[call])
      path.emplace_back(paths.names.Intern(PlainName(trace.Name(call))), kNoFrame);
    if (group.call == kNoSlice && !has_callers)
      path.emplace_back(paths.names.Intern("[unknown callers]"), kNoFrame);
    int32_t node = 0;
    for (const auto& [name, frame] : path | std::views::reverse) {
      const auto [child, is_new] =
          known.try_emplace(PairKey(node, name), static_cast<int32_t>(paths.nodes.size()));
      if (is_new) paths.nodes.push_back({.name = name, .parent = node, .frame = frame});
      node = child->second;
    }
    paths.nodes[node].self_ns += group.ns;
  }
  return paths;
}

}  // namespace loopscope::inline attribution
