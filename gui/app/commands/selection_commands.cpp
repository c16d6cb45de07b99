#include <QCoreApplication>
#include <algorithm>
#include <limits>

#include "analysis/search.h"
#include "app/commands/command_set.h"
#include "document/qt_text.h"
#include "trace/given_range.h"

namespace loopscope::gui {
namespace {

Region TracksGiven(const Scene& scene, const Arguments& given) {
  Region region;
  if (!given.Has("track")) return region;
  region.tracks.resize(scene.trace().tracks.size());
  for (const std::string& text : given.Texts("track")) {
    for (const TrackId track : scene.tree.Find(text).Tracks()) region.tracks[track] = true;
  }
  return region;
}

void SelectByName(Document& document, const Scene& scene, const Arguments& given) {
  const std::string name = given.Text("name");
  std::vector<SliceId> slices = SlicesNamed(document.trace(), name, TracksGiven(scene, given));
  if (slices.empty()) throw InputError("no slice is named '{}'", name);
  if (given.IsText("occurrence")) {
    enum Word : uint8_t { kLongest, kMedian, kAll };
    const size_t word = given.Choice("occurrence", {"longest", "median", "all"});
    if (word == kAll) return document.selection().SelectName(name);
    std::ranges::stable_sort(slices, std::greater(), [&](SliceId slice) {
      return document.trace().slices.duration[slice];
    });
    return document.selection().SelectSlice(slices[word == kLongest ? 0 : slices.size() / 2]);
  }
  const int occurrence =
      given.Has("occurrence") ? given.Integer("occurrence", 1, std::numeric_limits<int>::max()) : 1;
  if (occurrence > std::ssize(slices))
    throw InputError("'{}' has no occurrence {}: the last is {}", name, occurrence, slices.size());
  document.selection().SelectSlice(slices[occurrence - 1]);
}

void SelectRange(Document& document, const TimelineView& timeline, const Arguments& given) {
  Region region = TracksGiven(timeline.scene(), given);
  if (region.tracks.empty()) region.tracks = timeline.scene().layout.ShownTracks();
  if (given.Has("from") || given.Has("to")) {
    std::tie(region.begin, region.end) = EdgesGiven(document.trace(), given);
  } else if (const auto range = timeline.SelectedRange()) {
    std::tie(region.begin, region.end) = *range;
  } else {
    throw TranslatedError(QCoreApplication::translate("Errors", "no slice is selected"));
  }
  document.selection().SelectRegion(std::move(region));
}

SliceId FirstOf(std::span<const Link> links, SliceId Link::* end) {
  return links.empty() ? kNoSlice : links.front().*end;
}

void GoToRelated(Document& document, TimelineView& timeline, const Arguments& given) {
  enum Target : uint8_t {
    kPreviousMatch,
    kNextMatch,
    kPrevious,
    kNext,
    kParent,
    kOperator,
    kCause,
    kEffect
  };
  const size_t target = given.Choice("to", {"previous_match", "next_match", "previous", "next",
                                            "parent", "operator", "cause", "effect"});
  if (target <= kNextMatch) {
    if (document.search().matches()->empty())
      throw TranslatedError(QCoreApplication::translate("Errors", "the search has no matches"));
    return timeline.SelectMatch(target == kNextMatch ? 1 : -1);
  }
  const Trace& trace = document.trace();
  const SliceId slice = timeline.FocusSlice();
  if (slice == kNoSlice)
    throw TranslatedError(QCoreApplication::translate("Errors", "no slice is selected"));
  SliceId found = kNoSlice;
  if (target <= kNext) found = trace.Neighbour(slice, target == kNext ? 1 : -1);
  if (target == kParent) found = trace.slices.parent[slice];
  if (target == kOperator) found = trace.OperatorOf(slice);
  if (target == kCause)
    found = trace.LaunchOf(slice) != kNoSlice ? trace.LaunchOf(slice)
                                              : FirstOf(trace.flows.To(slice), &Link::from);
  if (target == kEffect) {
    const std::vector<SliceId> work = trace.LaunchedBy(slice);
    found = work.empty() ? FirstOf(trace.flows.From(slice), &Link::to) : work.front();
  }
  if (found == kNoSlice)
    throw TranslatedError(
        QCoreApplication::translate("Errors", "the selected slice has no such neighbour or link"));
  document.selection().SelectSlice(found);
}

void AddMark(Document& document, const TimelineView& timeline, const Arguments& given) {
  const auto [begin, end] =
      timeline.SelectedRange().value_or(std::pair(timeline.PointedTime(), timeline.PointedTime()));
  const Mark mark{begin, end, given.Has("note") ? given.Text("note") : "",
                  given.Flag("keep", true)};
  SavedView view = document.view();
  const auto same = std::ranges::find_if(
      view.marks, [&](const Mark& one) { return one.begin == mark.begin && one.end == mark.end; });
  // Marking twice takes a passing mark away, and never loses a note.
  const bool is_undo = same != view.marks.end() && !mark.is_kept;
  if (same != view.marks.end() && same->is_kept && (same->note.empty() || mark.note.empty())) {
    same->note += mark.note;
  } else if (!is_undo) {
    std::erase_if(view.marks, [](const Mark& one) { return !one.is_kept; });
    view.marks.insert(std::ranges::upper_bound(view.marks, mark.begin, {}, &Mark::begin), mark);
  } else if (!same->is_kept) {
    view.marks.erase(same);
  }
  document.SetView(std::move(view));
}

}  // namespace

std::pair<int64_t, int64_t> EdgesGiven(const Trace& trace, const Arguments& given) {
  const auto edge = [&](const char* name) {
    return given.Has(name) ? std::optional(given.Time(name)) : std::nullopt;
  };
  const Region range = GivenRange(trace, edge("from"), edge("to"));
  return {given.Has("from") ? range.begin : trace.start_time,
          given.Has("to") ? range.end : trace.end_time};
}

void AddSelectionCommands(MainWindow& window, Commands& commands) {
  Document& document = window.document();
  TimelineView& timeline = window.workspace().timeline();
  const auto add = [&](const char* name, std::vector<std::string> arguments, const auto& run) {
    commands.Add(name, {std::move(arguments), run, NeedsTracks(document)});
  };
  add("select", {"name", "occurrence", "track"},
      [&](const Arguments& given) { SelectByName(document, timeline.scene(), given); });
  add("select_range", {"from", "to", "track"},
      [&](const Arguments& given) { SelectRange(document, timeline, given); });
  add("go", {"to"}, [&](const Arguments& given) { GoToRelated(document, timeline, given); });
  add("search", {"text"},
      [&](const Arguments& given) { document.search().Search(ToQt(given.Text("text"))); });
  add("mark", {"note", "keep"},
      [&](const Arguments& given) { AddMark(document, timeline, given); });
  commands.Add("clear_selection",
               {{}, [&](const Arguments&) { document.selection().SelectFrame(kNoFrame); }});
}

}  // namespace loopscope::gui
