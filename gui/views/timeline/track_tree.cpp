#include "views/timeline/track_tree.h"

#include <QCoreApplication>
#include <algorithm>
#include <unordered_map>

#include "analysis/ownership/graph_captures.h"
#include "analysis/rank_map.h"
#include "document/qt_text.h"
#include "support/error.h"
#include "support/json.h"

namespace loopscope::gui {
namespace {

// A Python stack this deep would push the GPU off the screen.
constexpr size_t kDeepTrackLanes = 16;
constexpr size_t kManyFiles = 8;
constexpr size_t kManyRanks = 3;  // With their GPUs' streams, more do not fit.

struct TrackWords {
  Q_DECLARE_TR_FUNCTIONS(Timeline)
};

TrackNode& AddMember(TrackNode& group, const std::string& id, const std::string& title,
                     uint32_t source) {
  const QString text = ToQt(title).simplified();
  return group.members.emplace_back(TrackNode{
      // As JSON, a key is the same after it has been saved.
      .key = group.key + "/" + JsonText(id),
      .title = text,
      .path = group.path.isEmpty() ? text : QStringLiteral("%1 / %2").arg(group.path, text),
      .source = source});
}

void CollectNodes(const TrackNode& group, std::vector<const TrackNode*>& nodes) {
  for (const TrackNode& member : group.members) {
    nodes.push_back(&member);
    CollectNodes(member, nodes);
  }
}

bool IsPinned(const SavedView& view, const std::string& key) {
  return std::ranges::find(view.pinned, key) != view.pinned.end();
}

struct TrackUse {
  int64_t work_ns = 0;
  bool only_marks_profiling = true;
  bool only_python = true;
};

// A trace does not say whether a Python frame was running or blocked. A blocked thread sits in a
// few long calls of a library, and a busy one makes many short calls or runs the user's code. So
// each call of a library counts only for a moment.
int64_t WorkOf(const Trace& trace, SliceId slice) {
  constexpr int64_t kMomentNanos = 50'000;
  const SliceKind kind = trace.Kind(slice);
  if (!IsHostWork(kind) && !IsDeviceWork(kind) && kind != SliceKind::kRepeat) return 0;
  const bool may_wait = kind == SliceKind::kPython && trace.PurposeOf(slice) == Purpose::kFramework;
  return may_wait ? std::min(trace.slices.self[slice], kMomentNanos) : trace.slices.self[slice];
}

std::vector<TrackUse> UsesOfTracks(const Trace& trace) {
  std::vector<TrackUse> uses(trace.tracks.size());
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    TrackUse& use = uses[trace.slices.track[slice]];
    const SliceKind kind = trace.Kind(slice);
    use.work_ns += WorkOf(trace, slice);
    if (kind != SliceKind::kNoWork && kind != SliceKind::kOverhead)
      use.only_marks_profiling = false;
    if (kind != SliceKind::kPython) use.only_python = false;
  }
  return uses;
}

// PyTorch may give a thread that runs no operator the process id 0, which is also the first GPU's.
void SetPythonThreadsAside(TrackNode& gpu, const Trace& trace, const std::vector<TrackUse>& uses) {
  const auto threads = std::ranges::stable_partition(gpu.members, [&](const TrackNode& node) {
    const TrackId id = node.track.value_or(0);
    return trace.tracks[id].lanes.empty() || !uses[id].only_python;
  });
  for (TrackNode& thread : threads) thread.starts_folded = true;
}

// A track is quiet if it has under a hundredth of the work of its process's busiest.
void GroupQuietTracks(TrackNode& process, const Trace& trace, const std::vector<TrackUse>& uses,
                      const SavedView& view) {
  int64_t most_ns = 0;
  for (const TrackId track : process.Tracks()) most_ns = std::max(most_ns, uses[track].work_ns);
  // An order that the user gave to such a track holds only among the process's own members.
  const auto order = view.order.find(process.key);
  const auto is_useful = [&](const TrackNode& node) {
    const TrackId id = node.track.value_or(0);
    const Track& track = trace.tracks[id];
    return track.counter || track.is_sampled() || track.is_concurrent() ||
           uses[id].work_ns >= most_ns / 100 ||
           (order != view.order.end() && std::ranges::count(order->second, node.key) > 0);
  };
  const auto quiet = std::ranges::stable_partition(process.members, is_useful);
  for (TrackNode& node : quiet) node.starts_folded = true;
  if (quiet.size() < 2) return;
  std::vector<TrackNode> members(std::move_iterator(quiet.begin()),
                                 std::move_iterator(quiet.end()));
  process.members.erase(quiet.begin(), quiet.end());
  const QString title =
      TrackWords::tr("%n quiet track(s)", nullptr, static_cast<int>(members.size()));
  TrackNode& group = AddMember(process, "quiet tracks", title.toStdString(), process.source);
  group.starts_folded = true;
  group.members = std::move(members);
}

void ArrangeProcesses(TrackNode& file, const Trace& trace, const std::vector<TrackUse>& uses,
                      const SavedView& view, bool has_ranks) {
  file.has_device = std::ranges::any_of(file.members, &TrackNode::has_device);
  std::ranges::stable_partition(file.members, &TrackNode::has_device);
  for (TrackNode& process : file.members) {
    const bool only_marks = std::ranges::all_of(process.Tracks(), [&](TrackId track) {
      return uses[track].only_marks_profiling && !trace.tracks[track].counter &&
             !trace.tracks[track].is_sampled();
    });
    process.starts_folded = file.has_device && !process.has_device && (has_ranks || only_marks);
    if (process.has_device) SetPythonThreadsAside(process, trace, uses);
    GroupQuietTracks(process, trace, uses, view);
  }
}

bool AddLineage(const TrackNode& node, const std::string& key,
                std::vector<const TrackNode*>& lineage) {
  lineage.push_back(&node);
  if (node.key == key) return true;
  for (const TrackNode& member : node.members) {
    if (AddLineage(member, key, lineage)) return true;
  }
  lineage.pop_back();
  return false;
}

}  // namespace

std::vector<TrackId> TrackNode::Tracks() const {
  std::vector<const TrackNode*> nodes{this};
  CollectNodes(*this, nodes);
  std::vector<TrackId> tracks;
  for (const TrackNode* node : nodes) {
    if (node->track) tracks.push_back(*node->track);
  }
  return tracks;
}

TrackTree::TrackTree(const Trace& trace, const ShownLanes& lanes, const SavedView& view) {
  TrackNode* file = &root_;
  for (TrackId id = 0; id < trace.tracks.size(); ++id) {
    const Track& track = trace.tracks[id];
    const Process& process = trace.processes[track.process];
    if (trace.sources.size() > 1 && (file == &root_ || file->source != process.source)) {
      const Source& source = trace.sources[process.source];
      const std::string shift = fmt::format(" ({}{})", source.offset > 0 ? "+" : "",
                                            FormatDuration(static_cast<double>(source.offset)));
      file = &AddMember(root_, std::to_string(process.source),
                        source.label + (source.offset != 0 ? shift : ""), process.source);
    }
    if (id == 0 || trace.tracks[id - 1].process != track.process)
      AddMember(*file, process.pid, process.Title(), process.source).process = track.process;
    TrackNode& node = AddMember(file->members.back(), track.tid, track.Title(), process.source);
    node.track = id;
    node.starts_folded = track.counter
                             ? !trace.meaning.devices.empty()
                             : lanes.Of(id).size() > kDeepTrackLanes && trace.tracks.size() > 1;
    if (track.device) file->members.back().has_device = true;
  }
  const std::vector<TrackUse> uses = UsesOfTracks(trace);
  const size_t ranks = RankMap(trace).ranks.size();
  if (trace.sources.size() <= 1) {
    ArrangeProcesses(root_, trace, uses, view, ranks > 1);
    return;
  }
  const std::vector<bool> only_captures = FindCaptureSources(trace);
  for (TrackNode& one : root_.members) {
    ArrangeProcesses(one, trace, uses, view, ranks > 1);
    one.starts_folded = only_captures[one.source] || trace.sources.size() > kManyFiles ||
                        (one.has_device && ranks > kManyRanks);
  }
}

std::vector<const TrackNode*> TrackTree::All() const {
  std::vector<const TrackNode*> nodes;
  CollectNodes(root_, nodes);
  return nodes;
}

std::vector<const TrackNode*> TrackTree::Lineage(const std::string& key) const {
  std::vector<const TrackNode*> lineage;
  AddLineage(root_, key, lineage);
  return lineage;
}

const TrackNode& TrackTree::NodeOf(TrackId track) const {
  const std::vector<const TrackNode*> nodes = All();
  return **std::ranges::find(nodes, track, &TrackNode::track);
}

const TrackNode& TrackTree::Find(const std::string& text) const {
  const QString wanted = ToQt(text);
  const auto misfit = [&](const TrackNode* node) {
    if (node->key == text) return 0;
    if (node->title == wanted || node->path == wanted) return 1;
    return node->path.contains(wanted, Qt::CaseInsensitive) ? 2 : 3;
  };
  const std::vector<const TrackNode*> nodes = All();
  const auto best = std::ranges::min_element(nodes, {}, misfit);
  if (best == nodes.end() || misfit(*best) == 3)
    throw InputError("no track has '{}' in its name", text);
  return **best;
}

std::vector<const TrackNode*> TrackTree::Members(const TrackNode& group, const SavedView& view) {
  std::vector<const TrackNode*> members;
  members.reserve(group.members.size());
  for (const TrackNode& member : group.members) members.push_back(&member);
  if (const auto order = view.order.find(group.key); order != view.order.end()) {
    std::unordered_map<std::string_view, size_t> places;
    for (const std::string& key : order->second) places.emplace(key, places.size());
    std::ranges::stable_sort(members, {}, [&](const TrackNode* node) {
      return places.contains(node->key) ? places[node->key] : places.size();
    });
  }
  return members;
}

std::vector<std::string> TrackTree::Siblings(const SavedView& view, const std::string& key) const {
  if (IsPinned(view, key)) return view.pinned;
  const std::vector<const TrackNode*> lineage = Lineage(key);
  std::vector<std::string> keys;
  for (const TrackNode* node : Members(*lineage.at(lineage.size() - 2), view))
    keys.push_back(node->key);
  return keys;
}

SavedView TrackTree::Moved(SavedView view, const std::string& key,
                           const std::string& target) const {
  std::vector<std::string> keys = Siblings(view, key);
  const std::vector<const TrackNode*> around = Lineage(target);
  const auto to = std::ranges::find_first_of(keys, around, {}, {}, &TrackNode::key) - keys.begin();
  if (to == std::ssize(keys)) return view;
  std::erase(keys, key);
  keys.insert(keys.begin() + to, key);
  const std::vector<const TrackNode*> lineage = Lineage(key);
  (IsPinned(view, key) ? view.pinned : view.order[lineage.at(lineage.size() - 2)->key]) = keys;
  return view;
}

std::string TrackTree::Neighbour(const SavedView& view, const std::string& key,
                                 int direction) const {
  std::vector<std::string> keys = Siblings(view, key);
  std::erase_if(keys,
                [&](const std::string& one) { return IsPinned(view, one) != IsPinned(view, key); });
  const std::ptrdiff_t place = std::ranges::find(keys, key) - keys.begin() + direction;
  return keys[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(keys) - 1)];
}

}  // namespace loopscope::gui
