#include "attribution/recording_matches.h"

#include <array>
#include <map>
#include <set>

#include "analysis/analysis.h"
#include "record/loop_tree.h"

namespace loopscope::inline attribution {
namespace {

// The descriptions of a frame, from the surest to the loosest. An empty one matches nothing.
using FrameKeys = std::vector<std::string>;

class RecordingKeys {
 public:
  explicit RecordingKeys(const OpenedRecording& opened)
      : opened_(opened), children_(opened.program.Children()) {
    for (const Recording::Function& function : opened.recording.functions) {
      if (const std::optional<size_t> index = opened.program.IndexOf(function.frame))
        functions_[*index] = &function;
    }
  }

  std::vector<size_t> Functions() const {
    std::vector<size_t> frames;
    frames.reserve(functions_.size());
    for (const auto& [frame, function] : functions_) frames.push_back(frame);
    return frames;
  }
  const std::vector<size_t>& Modules() const { return children_.back(); }
  // All that are inside it, in the order of the text.
  std::vector<size_t> LoopsIn(size_t frame) const {
    std::vector<size_t> loops;
    for (const size_t child : children_[frame]) {
      loops.push_back(child);
      for (const size_t inner : LoopsIn(child)) loops.push_back(inner);
    }
    return loops;
  }

  // A loop that `is_anywhere` may be in another function on the other side, and needs surer keys.
  FrameKeys Of(size_t index, bool is_anywhere) const {
    const FrameRecord& frame = opened_.program.frames[index];
    if (const auto function = functions_.find(index); function != functions_.end())
      return OfFunction(index, *function->second);
    const Recording::Loop* loop = opened_.recording.LoopOf(frame.id);
    if (loop == nullptr) return {frame.label};
    const std::string head = HeadOf(index);
    const std::string body(opened_.recording.TextOf(frame.file, frame.end_line));
    const std::string around = HeadOf(opened_.program.IndexOf(frame.parent).value_or(index));
    const std::string work = children_[index].empty() ? loop->operations : WorkOf(index);
    const std::string by_line = frame.line > 0 ? frame.label + work : "";
    const std::string by_work = loop->inlined_from + "\n" + work;
    if (head.empty())
      return is_anywhere ? FrameKeys() : FrameKeys{"", "", "", "", "", by_line, by_work};
    if (is_anywhere) return {around + head + body + work, head + body + work};
    // An edit may move a loop, change its body or change its bounds, but seldom all at once.
    // Where two loops were swapped, the time is that of whichever is innermost.
    const std::string in_nest = fmt::format("{}\n{}", LoopsIn(index).size(), body);
    return {around + head + body, in_nest, head + body, around + head, head, by_line, by_work};
  }

 private:
  std::string HeadOf(size_t index) const {
    const FrameRecord& frame = opened_.program.frames[index];
    const Recording::Loop* loop = opened_.recording.LoopOf(frame.id);
    const std::string_view text = opened_.recording.TextOf(frame.file, frame.line);
    return loop == nullptr || text.empty() ? "" : fmt::format("{}\n{}\n", loop->inlined_from, text);
  }

  // The nest of the loops in a frame, with the operations of the innermost.
  std::string WorkOf(size_t index) const {
    std::string work;
    for (const size_t child : children_[index]) {
      const Recording::Loop* loop = opened_.recording.LoopOf(opened_.program.frames[child].id);
      work += fmt::format(
          "({})", loop != nullptr && children_[child].empty() ? loop->operations : WorkOf(child));
    }
    return work;
  }

  FrameKeys OfFunction(size_t index, const Recording::Function& function) const {
    const Recording::Module& module = opened_.recording.modules[function.module];
    const std::string work = WorkOf(index);
    const bool computes = work.find_first_not_of("()") != work.npos;
    const std::string same_build = module.build_id.empty() ? "" : module.build_id + function.name;
    if (!function.has_symbol)
      return {same_build, "", "", "", computes ? module.name + work : "", computes ? work : ""};
    // A compiler's copy, such as "f.constprop.0", may have another ending in the next build.
    const std::string stem = function.name.substr(0, function.name.find('.', 1));
    return {same_build,           module.name + "\n" + function.name,
            function.name + work, function.name,
            "\n" + stem + work,   "\n" + stem};
  }

  const OpenedRecording& opened_;
  std::vector<std::vector<size_t>> children_;
  std::map<size_t, const Recording::Function*> functions_;
};

// Returns pairs of frames. Where `has_order`, equally many that are alike are paired in turn.
std::vector<std::array<size_t, 2>> PairFrames(const std::array<RecordingKeys, 2>& sides,
                                              const std::array<std::vector<size_t>, 2>& frames,
                                              bool has_order) {
  std::array<std::map<size_t, FrameKeys>, 2> left;
  size_t levels = 0;
  for (const size_t side : {0, 1}) {
    for (const size_t frame : frames[side])
      levels = std::max(levels, (left[side][frame] = sides[side].Of(frame, !has_order)).size());
  }
  std::vector<std::array<size_t, 2>> pairs;
  for (size_t level = 0; level < levels; ++level) {
    std::map<std::string, std::array<std::vector<size_t>, 2>> alike;
    for (const size_t side : {0, 1}) {
      for (const auto& [frame, keys] : left[side]) {
        if (level < keys.size() && !keys[level].empty()) alike[keys[level]][side].push_back(frame);
      }
    }
    for (const auto& [key, both] : alike) {
      if (both[0].size() != both[1].size() || (both[0].size() > 1 && !has_order)) continue;
      for (size_t turn = 0; turn < both[0].size(); ++turn) {
        pairs.push_back({both[0][turn], both[1][turn]});
        for (const size_t side : {0, 1}) left[side].erase(both[side][turn]);
      }
    }
  }
  return pairs;
}

}  // namespace

bool MayHaveSameWork(const OpenedRecording& before, const OpenedRecording& after) {
  const auto steps = [](const Trace& trace) { return Analysis(trace).marked().steps.size(); };
  return !before.recording.is_partial && !after.recording.is_partial &&
         before.recording.ending == after.recording.ending &&
         (!before.trace.has_traced_work() || !after.trace.has_traced_work() ||
          steps(before.trace) == steps(after.trace));
}

std::vector<size_t> MatchRecordings(const OpenedRecording& before, const OpenedRecording& after) {
  const std::array sides{RecordingKeys(before), RecordingKeys(after)};
  const std::array trees{LoopTree(before.program), LoopTree(after.program)};
  std::vector<size_t> matches(trees[1].size(), kNoTreeNode);
  for (const auto [was, is] : PairFrames(sides, {sides[0].Modules(), sides[1].Modules()}, false))
    matches[trees[1].OfFrame(is)] = trees[0].OfFrame(was);
  std::array<std::set<size_t>, 2> unpaired;
  for (const size_t side : {0, 1}) {
    for (const size_t function : sides[side].Functions()) {
      for (const size_t loop : sides[side].LoopsIn(function)) unpaired[side].insert(loop);
    }
  }
  const auto pair_loops = [&](const std::array<std::vector<size_t>, 2>& loops, bool has_order) {
    for (const std::array<size_t, 2> pair : PairFrames(sides, loops, has_order)) {
      for (const size_t side : {0, 1}) unpaired[side].erase(pair[side]);
      // A loop's frame is followed by the loop itself.
      for (const size_t offset : {0, 1})
        matches[trees[1].OfFrame(pair[1]) + offset] = trees[0].OfFrame(pair[0]) + offset;
    }
  };
  for (const auto [was, is] :
       PairFrames(sides, {sides[0].Functions(), sides[1].Functions()}, false)) {
    matches[trees[1].OfFrame(is)] = trees[0].OfFrame(was);
    pair_loops({sides[0].LoopsIn(was), sides[1].LoopsIn(is)}, true);
  }
  // The compiler may have inlined a loop elsewhere, or numbered its lambda differently.
  pair_loops({std::vector(unpaired[0].begin(), unpaired[0].end()),
              std::vector(unpaired[1].begin(), unpaired[1].end())},
             false);
  return matches;
}

}  // namespace loopscope::inline attribution
