#include <QCoreApplication>
#include <algorithm>

#include "analysis/search.h"
#include "app/commands/command_set.h"
#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

void ZoomTimeline(Document& document, TimelineView& timeline, const Arguments& given) {
  constexpr double kMaxFactor = 1e12;
  if (given.Has("factor"))
    return timeline.Zoom(1 / given.Number("factor", 1 / kMaxFactor, kMaxFactor));
  if (given.Has("from") || ParseDuration(given.Text("to"))) {
    const auto [begin, end] = EdgesGiven(timeline.scene().trace(), given);
    return timeline.ShowRange(begin, end);
  }
  enum Target : uint8_t { kAll, kStep, kSelection, kFocus };
  const size_t target = given.Choice("to", {"all", "step", "selection", "focus"});
  if (target == kAll) return timeline.ShowAll();
  if (target == kStep)
    return document.record().run ? timeline.ShowTypicalStep()
                                 : document.selection().FollowMedianStep();
  if (!timeline.SelectedRange())
    throw TranslatedError(
        QCoreApplication::translate("Errors", "nothing on the timeline is selected"));
  return target == kSelection ? timeline.FitSelection() : timeline.FocusSelection();
}

// Without a name it is the track of the selected slice.
const TrackNode& NodeGiven(const TimelineView& timeline, const Arguments& given) {
  const Scene& scene = timeline.scene();
  if (given.Has("track")) return scene.tree.Find(given.Text("track"));
  const SliceId slice = timeline.FocusSlice();
  if (slice == kNoSlice)
    throw TranslatedError(
        QCoreApplication::translate("Errors", "no track is named, and no slice is selected"));
  return scene.tree.NodeOf(scene.trace().slices.track[slice]);
}

void FoldAll(Document& document, const TrackTree& tree, bool folded) {
  SavedView view = document.view();
  for (const TrackNode* node : tree.All()) view.folded[node->key] = folded;
  document.SetView(std::move(view));
}

void MoveTrack(Document& document, const TimelineView& timeline, const Arguments& given) {
  const TrackTree& tree = timeline.scene().tree;
  const std::string& key = NodeGiven(timeline, given).key;
  const int direction = given.Choice("direction", {"up", "down"}) == 0 ? -1 : 1;
  document.SetView(
      tree.Moved(document.view(), key, tree.Neighbour(document.view(), key, direction)));
}

void FilterTracks(TimelineView& timeline, const Arguments& given) {
  timeline.SetFilter(ToQt(given.Text("text")));
  if (timeline.scene().layout.empty())
    throw InputError("no track has '{}' in its name", given.Text("text"));
}

}  // namespace

void AddTimelineCommands(MainWindow& window, Commands& commands) {
  Document& document = window.document();
  TimelineView& timeline = window.workspace().timeline();
  const auto add = [&](const char* name, std::vector<std::string> arguments, const auto& run) {
    commands.Add(name, {std::move(arguments), run, NeedsTracks(document)});
  };
  add("zoom", {"from", "to", "factor"},
      [&](const Arguments& given) { ZoomTimeline(document, timeline, given); });
  add("pan", {"by"}, [&](const Arguments& given) { timeline.Pan(given.Number("by", -1e6, 1e6)); });
  add("flows", {"on"},
      [&](const Arguments& given) { timeline.SetShowsAllFlows(given.Flag("on", true)); });
  commands.Add("python_frames", {{"on"}, [&](const Arguments& given) {
                                   TimelineStyle style = timeline.scene().style;
                                   style.shows_python = given.Flag("on", true);
                                   window.preferences().SetShowsPython(style.shows_python);
                                   timeline.SetStyle(style);
                                 }});
  commands.Add("colour_by_class", {{"on"}, [&](const Arguments& given) {
                                     TimelineStyle style = timeline.scene().style;
                                     style.colours_by_class = given.Flag("on", true);
                                     timeline.SetStyle(style);
                                   }});
  add("pin", {"track", "on"}, [&](const Arguments& given) {
    timeline.SetPinned(NodeGiven(timeline, given), given.Flag("on", true));
  });
  add("fold", {"track", "on"}, [&](const Arguments& given) {
    timeline.SetFolded(NodeGiven(timeline, given), given.Flag("on", true));
  });
  add("fold_all", {"on"}, [&](const Arguments& given) {
    FoldAll(document, timeline.scene().tree, given.Flag("on", true));
  });
  add("move_track", {"track", "direction"},
      [&](const Arguments& given) { MoveTrack(document, timeline, given); });
  add("find_track", {"track"},
      [&](const Arguments& given) { timeline.RevealTrack(NodeGiven(timeline, given)); });
  add("filter_tracks", {"text"}, [&](const Arguments& given) { FilterTracks(timeline, given); });
  add("reset_tracks", {}, [&](const Arguments&) {
    timeline.SetFilter({});
    document.SetView({.marks = document.view().marks, .offsets = document.view().offsets});
  });
  commands.Add("offset", {{"track", "by"},
                          [&](const Arguments& given) {
                            document.SetOffset(NodeGiven(timeline, given).source, given.Time("by"));
                          },
                          NeedsIdle(document, "several traces", [&] {
                            return document.trace().sources.size() > 1 &&
                                   !document.trace().tracks.empty();
                          })});
}

}  // namespace loopscope::gui
