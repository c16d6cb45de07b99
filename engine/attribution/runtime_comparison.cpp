#include "attribution/runtime_comparison.h"

#include "analysis/statistics.h"
#include "attribution/frame_times.h"

namespace loopscope::inline attribution {
namespace {

class DisjointFrames {
 public:
  FrameId Find(FrameId frame) {
    FrameId root = frame;
    while (parents_.contains(root)) root = parents_[root];
    while (frame != root) frame = std::exchange(parents_[frame], root);
    return root;
  }
  void Join(FrameId a, FrameId b) {
    if (const FrameId first = Find(a), second = Find(b); first != second) parents_[first] = second;
  }

 private:
  std::map<FrameId, FrameId> parents_;
};

}  // namespace

RuntimeComparison::RuntimeComparison(const Record& record) {
  if (!record.run || !record.run->runtime || record.run->runtime->is_backend) return;
  DisjointFrames nodes;
  for (const DataflowNode& node : record.program.dataflow) {
    if (node.done_by != kNoFrame && !node.is_constant) nodes.Join(node.frame, node.done_by);
  }
  const std::vector<RuntimeTimes::Node>& theirs = record.run->runtime->nodes;
  for (const RuntimeTimes::Node& node : theirs) {
    for (const FrameId part : node.parts) nodes.Join(part, node.parts[0]);
  }
  std::map<FrameId, size_t> by_root;
  // A node that matches none may do the work of the group that ran before it, or of the next.
  std::map<size_t, double> nearby_ns;
  std::optional<size_t> last;
  double unmatched_ns = 0;
  for (const RuntimeTimes::Node& node : theirs) {
    if (node.parts.empty()) {
      if (last) nearby_ns[*last] += node.ns;
      unmatched_ns += node.ns;
      continue;
    }
    const auto [index, is_new] = by_root.try_emplace(nodes.Find(node.parts[0]), groups.size());
    nearby_ns[last.emplace(index->second)] += std::exchange(unmatched_ns, 0);
    Group& group = is_new ? groups.emplace_back() : groups[index->second];
    group.runtime_ns += node.ns;
    if (std::ranges::count(group.runtime_ops, node.op) == 0) group.runtime_ops.push_back(node.op);
  }
  const std::vector<FrameTime> times = FrameTimes(record);
  for (const CallSite& site : CallSites(record)) {
    const std::optional<size_t> index = record.program.IndexOf(site.frame);
    if (!index || site.is_layout || site.is_transfer) continue;
    const auto found = by_root.find(nodes.Find(record.program.frames[*index].parent));
    if (found == by_root.end()) continue;
    by_call[site.frame] = found->second;
    groups[found->second].calls.push_back(site.frame);
    groups[found->second].own_ns += times[*index].median_ns;
  }
  // ONNX Runtime counts whole microseconds, and rounds down.
  constexpr double kItsResolution = 1000;
  const auto step_ns = static_cast<double>(SpreadOf(record.run->wall_ns).median);
  for (size_t index = 0; Group & group : groups) {
    const double most_ns = group.runtime_ns + nearby_ns[index++] + kItsResolution;
    group.is_slow = !record.run->disturbed && group.own_ns > 2 * most_ns &&
                    group.own_ns - most_ns > step_ns / 100;
  }
}

const RuntimeComparison::Group* RuntimeComparison::GroupOf(FrameId call) const {
  const auto found = by_call.find(call);
  return found != by_call.end() ? &groups[found->second] : nullptr;
}

}  // namespace loopscope::inline attribution
