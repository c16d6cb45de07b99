#pragma once

#include <QWidget>
#include <utility>

#include "document/document.h"
#include "views/timeline/scene.h"

namespace loopscope::gui {

class MouseInput;
class SearchBar;
class StyleSwitches;
class TimelineCanvas;

/// The trace over time: a search bar, an overview and the canvas, and the ways to move among them.
class TimelineView : public QWidget {
  Q_OBJECT

 public:
  /// Only the main one has a search bar and an overview, and a follower has no keys of its own.
  enum class Role : uint8_t { kMain, kFollower, kPreview };

  explicit TimelineView(Document& document, Role role = Role::kMain);

  void ShowAll();
  void ShowTypicalStep();
  /// In the trace's time, with a fraction of the range as room at each side.
  void ShowRange(int64_t begin, int64_t end, double margin = 0);
  /// Takes on the scale of `other`, and its place moved by `offset`.
  void MoveLike(const TimelineView& other, int64_t offset);
  /// The selected span, slice or range, or the nearest lit slice.
  std::optional<std::pair<int64_t, int64_t>> SelectedRange() const;
  void FitSelection();
  /// Centres the selection, or fits it if it is centred already.
  void FocusSelection();
  /// A factor below 1 zooms in. It keeps the time under the pointer in place.
  void Zoom(double factor);
  /// Moves by a fraction of the visible time.
  void Pan(double fraction);
  /// The time under the pointer, or else in the middle.
  int64_t PointedTime() const;

  /// The selected slice, or else the lit one nearest to the middle of the view.
  SliceId FocusSlice() const;
  /// The previous (-1) or the next (+1). Without a selection it starts from what is in view.
  void SelectMatch(int direction);

  void SetPinned(const TrackNode& node, bool pinned);
  void SetFolded(const TrackNode& node, bool folded);
  /// Unfolds the groups around it, lifts a filter that hides it, and scrolls to it.
  void RevealTrack(const TrackNode& node);
  void SetFilter(const QString& text);
  void FocusSearch();
  void SetStyle(const TimelineStyle& style);
  void SetShowsAllFlows(bool shows);
  void SetWheelZooms(bool zooms);
  void SavePicture(const QString& path);

  const Scene& scene() const;
  /// The widget that is drawn on and takes the mouse.
  QWidget* canvas() const;

 Q_SIGNALS:
  /// Another range of time is in view.
  void Moved();
  /// It has another trace, style or guides.
  void SceneChanged();
  void StyleChanged(const loopscope::gui::TimelineStyle& style);
  /// With the name of the command that toggles that part of the style.
  void SwitchClicked(const char* command);
  void TrackMenuRequested(const loopscope::gui::TrackNode& node, QPoint global_position);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void ShowRecord(bool same_program);
  void OpenOnTypicalStep();
  void RevealSelection();
  void FollowTarget();
  void RevealSlice(SliceId slice);
  void Uncover(const TrackNode& node, bool with_itself);
  double AnchorX() const;

  Document& document_;
  TimelineCanvas* canvas_;
  MouseInput* mouse_;
  SearchBar* search_;
  StyleSwitches* switches_;
  /// What a new trace showed at first. It is kept until the analysis has found the steps.
  std::optional<std::pair<double, double>> first_range_;
};

}  // namespace loopscope::gui
