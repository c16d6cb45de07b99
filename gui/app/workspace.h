#pragma once

#include <QWidget>
#include <set>

#include "app/panel_grid.h"
#include "app/preferences.h"
#include "app/view_table.h"
#include "document/document.h"
#include "views/timeline/timeline_view.h"

namespace loopscope::gui {

/// The views, in the layout of the task at hand. A view has a tab while the document has something
/// for it to show, unless the user has hidden it. Any other view can still be asked for by name,
/// and then has a tab for as long as it is in front.
class Workspace : public QWidget {
  Q_OBJECT

 public:
  Workspace(Document& document, Preferences& preferences);

  TimelineView& timeline() const { return *timeline_; }
  const std::vector<ViewEntry>& views() const { return views_; }
  /// Those that can be seen.
  std::vector<Panel*> panels() const;

  // For each of these, an unknown name is an input error.
  const Page& PageOf(const std::string& name) const { return pages_[IndexOf(name)]; }
  bool HasTab(const std::string& name) const;
  bool IsInFront(const std::string& name) const;
  void Show(const std::string& name);
  /// It stays hidden in this layout until it is shown again.
  void Hide(const std::string& name);
  /// `panel` counts in the layout's order, or is `LayoutChanges::kDetached`.
  void Move(const std::string& name, size_t panel);

  /// Of slices, or while there are none, of frames.
  void FocusSearch();
  void FocusFrameFilter();
  /// Hides all but the timeline, or brings the rest back.
  void ToggleDetails();
  /// For a program: its source and its listings all at once, or the usual layout.
  void SetSideBySide(bool is_on);
  /// Forgets the user's changes to the current layout.
  void ResetLayout();

 Q_SIGNALS:
  void SideBySideChanged(bool is_on);
  /// For a file that should have a window of its own.
  void OpenRequested(const std::string& path);
  void StepsRequested(const QString& suggested_marker);
  void CaptureRequested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  size_t IndexOf(const std::string& name) const;
  Page& At(const std::string& name) { return pages_[IndexOf(name)]; }
  void ConnectViews();
  void ConnectPanel(Panel& panel);
  void ShowPanelMenu(const Panel& panel, QPoint position);

  void ChooseLayout();
  void UseLayout(LayoutKind kind);
  void SaveChanges();
  void OfferViews();
  /// Asks again about views whose answer changes while the record stays.
  void Offer(const std::vector<std::string>& names);
  /// Puts a view in front of its panel, if it is offered.
  void Raise(const std::string& name);
  std::array<std::vector<Panel::Tab>, kMaxPanels + 1> TabsOfPanels();
  void Arrange();

  void FollowRecord();
  void FollowBaseline();
  void RaiseSummaryOfRange();

  Document& document_;
  Preferences& preferences_;
  std::vector<ViewEntry> views_ = ViewTable();
  std::vector<Page> pages_;  // In the same order.
  TimelineView* timeline_;
  LayoutKind kind_ = LayoutKind::kTrace;
  Layout layout_{};
  LayoutChanges changes_;
  PanelGrid* grid_ = new PanelGrid(changes_, this);
  int raisings_ = 0;
  std::set<Page*> asked_for_;  // They have tabs although they are not offered.
  std::string answer_;         // The `FirstAnswer` to the last record.
  session::Paths paths_;       // Of that record.
  bool is_side_by_side_ = false;
  bool is_timeline_alone_ = false;
  bool has_new_record_ = false;
  bool has_urgent_problems_ = false;
};

}  // namespace loopscope::gui
