#include "views/timeline/track_tree.h"

#include <algorithm>
#include <unordered_map>

#include "document/qt_text.h"
#include "support/error.h"
#include "support/json.h"

namespace loopscope::gui {
namespace {

// A Python stack this deep would push the GPU off the screen.
constexpr size_t kDeepTrackLanes = 16;
constexpr size_t kManyFiles = 8;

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

TrackTree::TrackTree(const Trace& trace) {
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
      file->starts_folded = trace.sources.size() > kManyFiles;
    }
    if (id == 0 || trace.tracks[id - 1].process != track.process)
      AddMember(*file, process.pid, process.Title(), process.source);
    TrackNode& node = AddMember(file->members.back(), track.tid, track.Title(), process.source);
    node.track = id;
    node.starts_folded = track.lanes.size() > kDeepTrackLanes && trace.tracks.size() > 1;
  }
}

std::vector<const TrackNode*> TrackTree::All() const {
  std::vector<const TrackNode*> nodes;
  CollectNodes(root_, nodes);
  return nodes;
}

std::vector<const TrackNode*> TrackTree::Lineage(const std::string& key) const {
  std::vector<const TrackNode*> lineage{&root_};
  while (lineage.back()->key != key) {
    const std::vector<TrackNode>& members = lineage.back()->members;
    const auto next = std::ranges::find_if(
        members, [&](const TrackNode& node) { return key.starts_with(node.key); });
    if (next == members.end()) return {};
    lineage.push_back(&*next);
  }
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
  const auto to =
      std::ranges::find_if(keys, [&](const std::string& one) { return target.starts_with(one); }) -
      keys.begin();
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
