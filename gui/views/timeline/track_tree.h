#pragma once

#include <QString>
#include <optional>
#include <string>
#include <vector>

#include "document/saved_view.h"
#include "views/timeline/shown_lanes.h"

namespace loopscope::gui {

/// A file, a process, the quiet tracks of a process, or a track.
struct TrackNode {
  std::string key;  ///< What a saved view calls it.
  QString title;
  QString path;  ///< The title, after those of its groups.
  std::optional<TrackId> track;
  std::optional<uint32_t> process;  ///< Of a process's own node.
  uint32_t source = 0;
  bool has_device = false;  ///< Whether it is a file or a process with streams.
  bool starts_folded = false;
  std::vector<TrackNode> members;

  /// All of its tracks.
  std::vector<TrackId> Tracks() const;
  bool IsFolded(const SavedView& view) const {
    return view.folded.contains(key) ? view.folded.at(key) : starts_folded;
  }
};

/// A trace's tracks in their groups: by file if there are several, and by process. Devices come
/// before hosts, so that they are in view. What is of little use at first sight starts folded.
class TrackTree {
 public:
  TrackTree() = default;
  /// `view` is asked only for the tracks that the user has put in an order.
  TrackTree(const Trace& trace, const ShownLanes& lanes, const SavedView& view);

  const TrackNode& root() const { return root_; }
  /// Groups before their members.
  std::vector<const TrackNode*> All() const;
  /// The node and the groups around it, outermost first, starting with the root.
  std::vector<const TrackNode*> Lineage(const std::string& key) const;
  const TrackNode& NodeOf(TrackId track) const;
  /// By key, else by its whole title or path, else the first with `text` in its path. None is an
  /// input error.
  const TrackNode& Find(const std::string& text) const;

  /// A group's members in the user's order.
  static std::vector<const TrackNode*> Members(const TrackNode& group, const SavedView& view);
  /// `view` with a node moved to the place of another. Pinned tracks move among the pinned, and the
  /// rest among the members of their group; a `target` elsewhere stands for the group around it.
  SavedView Moved(SavedView view, const std::string& key, const std::string& target) const;
  /// The neighbour that a move up (-1) or down (+1) would take the place of, or the node itself.
  std::string Neighbour(const SavedView& view, const std::string& key, int direction) const;

 private:
  std::vector<std::string> Siblings(const SavedView& view, const std::string& key) const;

  TrackNode root_;
};

}  // namespace loopscope::gui
