#pragma once

#include <QDockWidget>
#include <QMainWindow>

#include "app/preferences.h"
#include "app/view_table.h"
#include "document/document.h"
#include "views/timeline/timeline_view.h"

namespace loopscope::gui {

/// The views, each in a dock. It is a main window only because that is what holds docks. Each kind
/// of document has a layout of its own.
class Workspace : public QMainWindow {
  Q_OBJECT

 public:
  Workspace(Document& document, Preferences& preferences);

  TimelineView& timeline() const { return *timeline_; }
  const std::vector<ViewEntry>& views() const { return views_; }
  /// In the same order.
  const QList<QDockWidget*>& docks() const { return docks_; }
  /// An unknown name is an input error.
  QDockWidget& Dock(const std::string& name) const;

  void Show(const std::string& name) const;
  /// Of slices, or while there are none, of frames.
  void FocusSearch();
  void FocusFrameFilter();
  /// Hides all but the timeline, or brings the rest back.
  void ToggleDetails();

  /// For a program: its source and the three listings in a row, or the usual layout.
  void SetSideBySide(bool is_on);

  void ResetLayout();
  void RestoreLayout();
  void RememberLayout();

 Q_SIGNALS:
  void SideBySideChanged(bool is_on);
  /// For a file that should have a window of its own.
  void OpenRequested(const std::string& path);
  void StepsRequested(const QString& suggested_marker);
  void CaptureRequested();

 private:
  void AddDock(const ViewEntry& view);
  void ConnectViews();
  Area AreaOf(const ViewEntry& view) const;
  /// Shows or hides the views that only some documents have.
  void OfferViews();
  void RaiseFirstOf(Area area);
  void RaiseSummaryOfRange();
  void FollowBaseline();
  void FollowRecord();
  void ShowWhatIsNew();

  Document& document_;
  Preferences& preferences_;
  std::vector<ViewEntry> views_ = ViewTable();
  TimelineView* timeline_;
  QList<QDockWidget*> docks_;
  Preferences::Layout layout_ = Preferences::Layout::kProgram;
  bool is_side_by_side_ = false;
  bool has_urgent_problems_ = false;
  bool has_trials_ = false;
  bool is_unmeasured_ = false;
  QByteArray with_details_;  // The layout to go back to, while the timeline is alone.
};

}  // namespace loopscope::gui
