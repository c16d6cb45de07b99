#pragma once

#include <qcustomplot.h>

#include "views/timeline/lane_painter.h"
#include "views/timeline/scene.h"

namespace loopscope::gui {

/// The plot: a ruler, and under it the rows of a scene. One layerable draws them all, as a plot
/// item for each slice would not scale.
class TimelineCanvas : public QCustomPlot {
  Q_OBJECT

 public:
  explicit TimelineCanvas(Document& document);

  Scene& scene() { return scene_; }
  const Scene& scene() const { return scene_; }
  /// Draws again soon, after a change to the scene.
  void Refresh();

  /// In nanoseconds from the start of the trace. The view stays on the trace.
  void SetRange(double begin, double end);
  /// Even if it leaves the trace. A range that has no width is given the least that can be drawn.
  void SetExactRange(double begin, double end);
  /// A factor below 1 zooms in. The time at `x` stays there.
  void ZoomAt(double factor, double x);
  /// Moves by a fraction of the visible time.
  void Pan(double fraction);
  void ScrollTo(int scroll);
  void SetFilter(const QString& filter);
  void SetStyle(const TimelineStyle& style);
  /// From now on it asks for the analysis of each trace, to draw its guides.
  void ShowGuides();
  /// Pins these tracks in place of the last ones, without saving that.
  void LendPins(const std::vector<TrackId>& tracks);

  /// PNG, SVG or PDF, by the extension. Any other is an input error.
  void SavePicture(const QString& path);

 Q_SIGNALS:
  /// What is in view has changed.
  void Moved();
  /// The scene has another trace, style or guides.
  void SceneChanged();

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  class Rows;

  /// False from when the document takes another record until this has heard of it. A view that
  /// hears first may resize the canvas, which arranges and draws at once.
  bool IsSceneCurrent() const {
    return scene_record_.lock() == document_.snapshot().shared_record();
  }
  void ShowRecord();
  void BuildTracks();
  void AskForGuides();
  void AskForClasses();
  void Arrange();
  void UpdateHighlight();
  void ApplyPalette();
  void DrawScene(QCPPainter& painter);
  void DrawRow(QPainter& painter, const TrackRow& row);

  Document& document_;
  Scene scene_{document_};
  std::weak_ptr<const Record> scene_record_ = document_.snapshot().shared_record();
  LanePainter lanes_{scene_};
  QString filter_;
  std::vector<TrackId> lent_pins_;
  int heading_width_ = 0;
  std::shared_ptr<const std::vector<SliceId>> highlighted_;
  Task task_{document_.queries()};
  Task guides_task_{document_.queries()};
  Task classes_task_{document_.queries()};
};

}  // namespace loopscope::gui
