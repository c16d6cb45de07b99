#include "attribution/recording_times.h"

#include <unordered_map>

#include "analysis/names.h"
#include "analysis/statistics.h"
#include "record/recorded_stacks.h"

namespace loopscope::inline attribution {
namespace {

// For each slice, the first that has the same name and the same names around it.
std::vector<SliceId> FirstsOfSamePath(const Trace& trace) {
  const NameTable names(trace, PlainName);
  std::unordered_map<uint64_t, SliceId> known;
  std::vector<SliceId> firsts(trace.size(), kNoSlice);
  for (const SliceId slice : trace.ids()) {
    if (!trace.Counts(slice)) continue;
    const SliceId parent = trace.slices.parent[slice];
    const SliceId outer = parent == kNoSlice ? kNoSlice : firsts[parent];
    firsts[slice] = known.try_emplace(PairKey(outer, names.IdOf(slice)), slice).first->second;
  }
  return firsts;
}

std::vector<RecordingTimes::Group> ChosenGroups(const OpenedRecording& opened,
                                                const std::vector<SliceId>& operators,
                                                const SampleChoice& choice) {
  const Trace& trace = opened.trace;
  const SampleTable& samples = opened.samples;
  std::vector<bool> is_chosen(trace.size());
  for (const SliceId call : choice.calls) is_chosen[call] = true;
  for (const SliceId slice : trace.ids()) {
    if (const SliceId parent = trace.slices.parent[slice]; parent != kNoSlice && is_chosen[parent])
      is_chosen[slice] = true;
  }
  const std::vector<SliceId> firsts = FirstsOfSamePath(trace);
  const Region range = choice.range.value_or(Region());
  std::map<std::tuple<SliceId, StackId, uint64_t>, RecordingTimes::Own> sums;
  for (auto [row, end] = samples.RowsBetween(range.begin, range.end); row < end; ++row) {
    const SliceId call = operators[row];
    if (!choice.calls.empty() && (call == kNoSlice || !is_chosen[call])) continue;
    RecordingTimes::Own& sum = sums[{call == kNoSlice ? kNoSlice : firsts[call], samples.stack[row],
                                     samples.address[row]}];
    ++sum.samples;
    sum.ns += static_cast<double>(samples.period[row]);
  }
  std::vector<RecordingTimes::Group> groups;
  groups.reserve(sums.size());
  for (const auto& [key, sum] : sums)
    groups.push_back({std::get<0>(key), std::get<2>(key), std::get<1>(key), sum.samples, sum.ns});
  return groups;
}

template <class Item>
void RemoveRepeats(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// A recursive function is on a stack several times, and has its samples once.
class GroupAdder {
 public:
  GroupAdder(const OpenedRecording& opened, const LoopTree& tree, RecordingTimes& times)
      : recording_(opened.recording),
        stacks_(opened.recording, opened.samples),
        tree_(tree),
        times_(times),
        widths_(tree.size()) {}

  void Add(const RecordingTimes::Group& group) {
    const Recording::Place& leaf = recording_.places[group.place];
    const Recording::Place& charged = stacks_.ChargedPlace(group.place, group.stack);
    const size_t own = tree_[tree_.OfCode(leaf.frame)].function;
    const size_t self = tree_.OfCode(charged.frame);
    for (RecordingTimes::Own* sum : {&times_.all, &times_.own[own]}) {
      sum->samples += group.samples;
      sum->ns += group.ns;
    }
    if (stacks_.IsWaiting(group.place, group.stack)) times_.waiting_ns += group.ns;
    if (!stacks_.IsWhole(group.stack)) times_.cut_ns += group.ns;
    times_.nodes[self].self_samples += group.samples;
    times_.nodes[self].self_ns += group.ns;
    nodes_ = {tree_[own].parent, tree_[tree_[self].function].parent};
    lines_.clear();
    rows_.clear();
    stacks_.ForEachPlace(group.place, group.stack, [this](const Recording::Place& place) {
      if (place.frame != kNoFrame) Visit(place);
    });
    RemoveRepeats(nodes_);
    RemoveRepeats(lines_);
    RemoveRepeats(rows_);
    for (const size_t node : nodes_) {
      times_.nodes[node].samples += group.samples;
      times_.nodes[node].ns += group.ns;
    }
    for (const Recording::Line& line : lines_) times_.lines[line] += group.ns;
    for (const auto& [function, row] : rows_) times_.rows[function][row] += group.ns;
    for (size_t node = self; tree_[node].function != kNoTreeNode; node = tree_[node].parent)
      widths_[node][charged.vector_bits] += group.ns;
  }

  void Finish() {
    const auto [samples, whole_ns] = times_.all;
    for (size_t index = 0; index < tree_.size(); ++index) {
      TreeNodeTime& time = times_.nodes[index];
      const double share = time.ns / std::max(whole_ns, 1.0);
      const auto [low, high] =
          ConfidenceInterval(std::llround(share * static_cast<double>(samples)), samples);
      time.source = samples > 0 ? TreeNodeTime::Source::kSampled : TreeNodeTime::Source::kNone;
      time.thread_ns = time.ns;
      time.low_ns = std::min(time.ns, low * whole_ns);
      time.high_ns = std::max(time.ns, high * whole_ns);
      time.noise = RecordingTimes::kAssumedDrift;
      if (!widths_[index].empty())
        time.vector_bits = std::ranges::max_element(widths_[index], {}, [](auto& one) {
                             return one.second;
                           })->first;
    }
  }

 private:
  void Visit(const Recording::Place& place) {
    for (size_t node = tree_.OfCode(place.frame); tree_[node].function != kNoTreeNode;
         node = tree_[node].parent)
      nodes_.push_back(node);
    lines_.insert(lines_.end(), place.lines.begin(), place.lines.end());
    if (place.row >= 0) rows_.emplace_back(recording_.functions[place.function].frame, place.row);
  }

  const Recording& recording_;
  RecordedStacks stacks_;
  const LoopTree& tree_;
  RecordingTimes& times_;
  std::vector<std::map<int, double>> widths_;
  // What the group in hand has on its stack.
  std::vector<size_t> nodes_;
  std::vector<Recording::Line> lines_;
  std::vector<std::pair<FrameId, int>> rows_;
};

}  // namespace

RecordingTimes::RecordingTimes(const OpenedRecording& opened, const LoopTree& tree,
                               SampleChoice chosen, const RecordingTimes* whole)
    : choice(std::move(chosen)),
      operators(whole != nullptr ? whole->operators
                                 : std::make_shared<const SampleOperators>(opened)),
      groups(ChosenGroups(opened, operators->calls, choice)),
      nodes(tree.size()),
      own(tree.size()) {
  GroupAdder adder(opened, tree, *this);
  for (const Group& group : groups) adder.Add(group);
  adder.Finish();
}

std::vector<int> HotFiles(const Recording& recording, const RecordingTimes& times) {
  std::vector<double> hottest(recording.files.size());
  for (const auto& [line, ns] : times.lines) hottest[line.file] = std::max(hottest[line.file], ns);
  std::vector<int> files;
  for (int file = 0; file < std::ssize(hottest); ++file) {
    if (!recording.files[file].text.empty()) files.push_back(file);
  }
  std::ranges::stable_sort(files, std::greater(), [&](int file) { return hottest[file]; });
  return files;
}

FrameId FrameOfLine(const OpenedRecording& opened, const Attribution& times, Recording::Line line) {
  // A loop's head stands for the loop. Any other line goes by its samples, or else by the text.
  std::tuple<int, double, FrameId> best(0, 0, kNoFrame);
  const auto consider = [&](int merit, FrameId frame) {
    const size_t node = times.loop_tree().OfCode(frame);
    if (node != kNoTreeNode) best = std::max(best, {merit, merit == 1 ? 0 : times[node].ns, frame});
  };
  for (const FrameRecord& frame : opened.program.frames) {
    if (frame.file == line.file && frame.line <= line.line && line.line <= frame.end_line)
      consider(frame.line == line.line ? 3 : 1, frame.id);
  }
  for (const Recording::Place& place : opened.recording.places) {
    if (std::ranges::count(place.lines, line) > 0) consider(2, place.frame);
  }
  return std::get<2>(best);
}

std::vector<size_t> HotFunctions(const Attribution& times) {
  const LoopTree& tree = times.loop_tree();
  std::vector<double> weights(tree.size());
  std::vector<size_t> functions;
  for (size_t node = 0; node < tree.size(); ++node) {
    if (tree[node].function != kNoTreeNode) weights[tree[node].function] += times[node].self_ns;
  }
  for (size_t node = 0; node < tree.size(); ++node) {
    weights[node] = std::max(weights[node], times.recording()->own[node].ns);
    if (tree[node].function == node && times[node].samples > 0) functions.push_back(node);
  }
  std::ranges::stable_sort(functions, std::greater(), [&](size_t node) { return weights[node]; });
  return functions;
}

}  // namespace loopscope::inline attribution
