#include "views/timeline/timeline_canvas.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "document/qt_text.h"
#include "support/file.h"
#include "theme/item_views.h"
#include "theme/theme.h"
#include "views/timeline/counter_painter.h"
#include "views/timeline/guide_painter.h"
#include "views/timeline/heading_painter.h"
#include "views/timeline/overlay_painter.h"
#include "views/timeline/time_ticker.h"

namespace loopscope::gui {
namespace {

constexpr double kNarrowestNanos = 20;

}  // namespace

class TimelineCanvas::Rows final : public QCPLayerable {
 public:
  explicit Rows(TimelineCanvas* canvas) : QCPLayerable(canvas, QStringLiteral("overlay")) {}

 protected:
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
    painter->setAntialiasing(false);
  }
  void draw(QCPPainter* painter) override {
    static_cast<TimelineCanvas*>(mParentPlot)->DrawScene(*painter);
  }
};

TimelineCanvas::TimelineCanvas(Document& document) : document_(document) {
  setAccessibleName(tr("Timeline"));
  setMinimumSize(70, 70);
  setFocusPolicy(Qt::StrongFocus);
  layer(QStringLiteral("overlay"))->setMode(QCPLayer::lmLogical);  // A second buffer only costs.
  new Rows(this);
  xAxis->setVisible(false);
  yAxis->setVisible(false);
  axisRect()->setAutoMargins(QCP::msNone);
  xAxis2->setTicker(QSharedPointer<TimeTicker>::create());
  xAxis2->setTickLabelFont(font());
  xAxis2->setTickLabelPadding(1);
  xAxis2->setSubTicks(false);
  xAxis2->grid()->setVisible(true);
  xAxis2->grid()->setZeroLinePen(Qt::NoPen);
  ApplyPalette();

  connect(&document, &Document::RecordChanged, this, &TimelineCanvas::ShowRecord);
  connect(&document, &Document::ViewChanged, this, &TimelineCanvas::Arrange);
  connect(&document.selection(), &SelectionModel::PathChanged, this, &TimelineCanvas::Refresh);
  connect(&document.search(), &SearchModel::Changed, this, &TimelineCanvas::UpdateHighlight);
  connect(&document.selection(), &SelectionModel::Changed, this, [this] {
    scene_.launches_inside.clear();
    if (const SliceId slice = document_.selection().current().slice; slice != kNoSlice) {
      for (const SliceId work : scene_.trace().LaunchedBy(slice))
        scene_.launches_inside.push_back({scene_.trace().LaunchOf(work), work});
    }
    UpdateHighlight();
  });
}

void TimelineCanvas::Refresh() { replot(rpQueuedReplot); }

void TimelineCanvas::ShowRecord() {
  const Trace& trace = document_.trace();
  scene_.dragged_region.reset();
  scene_.launches_inside.clear();
  scene_.guides = nullptr;
  scene_.classes = nullptr;
  lent_pins_.clear();
  scene_.scale.origin = trace.start_time;
  lanes_.Reset();
  BuildTracks();
  xAxis2->setVisible(!trace.tracks.empty());
  scene_record_ = document_.snapshot().shared_record();
  Arrange();
  Q_EMIT SceneChanged();
}

void TimelineCanvas::BuildTracks() {
  const Trace& trace = document_.trace();
  task_.Cancel();
  scene_.hovered = kNoSlice;
  scene_.hovered_heading = scene_.drop_target = nullptr;
  scene_.highlight = nullptr;
  highlighted_ = nullptr;
  scene_.lanes = std::make_shared<ShownLanes>(trace, scene_.style.shows_python);
  scene_.tree = TrackTree(trace, *scene_.lanes, document_.view());
  heading_width_ = 0;
  for (const TrackNode* node : scene_.tree.All()) {
    if (node->track || trace.tracks.size() > 1)
      heading_width_ =
          std::max(heading_width_, fontMetrics().horizontalAdvance(node->title.left(40)));
  }
  heading_width_ += trace.tracks.size() > 1 ? 64 : 32;
  // For the legend of a device's load.
  if (!trace.meaning.devices.empty())
    heading_width_ = std::max(heading_width_, 26 * fontMetrics().horizontalAdvance(u'0'));
}

void TimelineCanvas::SetStyle(const TimelineStyle& style) {
  const TimelineStyle old = std::exchange(scene_.style, style);
  if (!IsSceneCurrent()) return;
  if (old.shows_python != style.shows_python && scene_.lanes->has_python()) {
    BuildTracks();
    Arrange();
    UpdateHighlight();
  }
  if (old.colours_by_class != style.colours_by_class) AskForClasses();
  Q_EMIT SceneChanged();
}

void TimelineCanvas::ShowGuides() {
  connect(&document_, &Document::AnalysisChanged, this, &TimelineCanvas::AskForGuides);
}

void TimelineCanvas::AskForGuides() {
  AskForClasses();
  const Record& record = document_.record();
  if (record.trace.size() == 0 || (record.run && record.trace.meaning.devices.empty())) return;
  guides_task_.Start([this, snapshot = document_.snapshot()](const Progress&) {
    return [this, guides = std::make_shared<const Guides>(snapshot)] {
      scene_.guides = guides;
      Arrange();
      Q_EMIT SceneChanged();
    };
  });
}

void TimelineCanvas::AskForClasses() {
  classes_task_.Cancel();
  scene_.classes = nullptr;
  Refresh();
  if (!scene_.style.colours_by_class || document_.trace().size() == 0) return;
  classes_task_.Start(Ask(document_.snapshot(), [this](const AnalysedRecord& one) {
    return [this, classes = std::make_shared<const SliceClasses>(ClassesOfSlices(one.analysis))] {
      scene_.classes = classes;
      Refresh();
    };
  }));
}

// A listener to `Moved` may resize the canvas and so call this again. The signal therefore comes
// last, when the scene is whole.
void TimelineCanvas::Arrange() {
  if (!IsSceneCurrent()) return;
  const int most_heading = std::min(width() * 3 / 10, 28 * fontMetrics().horizontalAdvance(u'0'));
  scene_.font = font();
  const QMargins margins(std::min(heading_width_, most_heading), scene_.TopMargin(), 0, 0);
  axisRect()->setMargins(margins);
  xAxis2->setTickLength(0, margins.top() - fontMetrics().height() - 2);
  scene_.area = rect().marginsRemoved(margins);
  scene_.scale.left = scene_.area.left();
  scene_.scale.width = std::max(1, scene_.area.width());
  xAxis2->ticker()->setTickCount(
      std::max(2, scene_.area.width() / (18 * fontMetrics().horizontalAdvance(u'0'))));
  SavedView view = document_.view();
  for (const TrackId track : lent_pins_) {
    const std::string& key = scene_.tree.NodeOf(track).key;
    if (std::ranges::count(view.pinned, key) == 0) view.pinned.push_back(key);
  }
  scene_.layout.Arrange({document_.trace(), *scene_.lanes, scene_.tree, view, filter_, scene_.area,
                         fontMetrics().height()});
  Refresh();
  Q_EMIT Moved();
}

// What goes with the selection, or else what the search found.
void TimelineCanvas::UpdateHighlight() {
  constexpr size_t kQuickSlices = 50'000;
  Refresh();
  const std::vector<SliceId>& lit = document_.selection().current().lit;
  const auto slices =
      lit.empty() ? document_.search().matches() : std::make_shared<std::vector<SliceId>>(lit);
  if (std::exchange(highlighted_, slices) == slices) return;
  task_.Cancel();
  if (slices->size() < kQuickSlices) {
    scene_.highlight = slices->empty()
                           ? nullptr
                           : std::make_shared<Highlight>(document_.trace(), *scene_.lanes, *slices);
    return;
  }
  task_.Start([this, slices, lanes = scene_.lanes,
               record = document_.snapshot().shared_record()](const Progress&) {
    return [this, highlight = std::make_shared<Highlight>(record->trace, *lanes, *slices)] {
      scene_.highlight = highlight;
      Refresh();
    };
  });
}

void TimelineCanvas::SetRange(double begin, double end) {
  const auto length =
      static_cast<double>(document_.trace().end_time - document_.trace().start_time);
  const double room = std::max(kNarrowestNanos, 0.01 * length);
  // Far from the start, a double has no digits left for single nanoseconds.
  const double width =
      std::min(std::max({end - begin, kNarrowestNanos, length * 1e-13}), length + 2 * room);
  const double first = std::max(-room, std::min(begin, length + room - width));
  SetExactRange(first, first + width);
}

void TimelineCanvas::SetExactRange(double begin, double end) {
  scene_.scale.SetRange(begin, end);
  xAxis2->setRange(scene_.scale.begin, scene_.scale.end);
  Refresh();
  Q_EMIT Moved();
}

void TimelineCanvas::ZoomAt(double factor, double x) {
  const TimeScale scale = scene_.scale;
  const double anchor =
      std::clamp(scale.begin + (x - scale.left) * scale.NanosPerPixel(), scale.begin, scale.end);
  factor = std::max(factor, kNarrowestNanos / (scale.end - scale.begin));
  SetRange(anchor - (anchor - scale.begin) * factor, anchor + (scale.end - anchor) * factor);
}

void TimelineCanvas::Pan(double fraction) {
  const double step = fraction * (scene_.scale.end - scene_.scale.begin);
  SetRange(scene_.scale.begin + step, scene_.scale.end + step);
}

void TimelineCanvas::ScrollTo(int scroll) {
  scene_.layout.ScrollTo(scroll);
  Refresh();
  Q_EMIT Moved();
}

void TimelineCanvas::SetFilter(const QString& filter) {
  filter_ = filter;
  Arrange();
  document_.selection().SetShownTracks(scene_.layout.ShownTracks());
}

void TimelineCanvas::LendPins(const std::vector<TrackId>& tracks) {
  if (std::exchange(lent_pins_, tracks) != tracks) Arrange();
}

void TimelineCanvas::ApplyPalette() {
  const QColor base = palette().color(QPalette::Base);
  const QPen rule(theme::Blend(base, theme::MutedText(), 0.45));
  scene_.palette = palette();
  scene_.palette.setCurrentColorGroup(QPalette::Active);  // It is disabled behind the start page.
  lanes_.Reset();
  setBackground(base);
  xAxis2->setBasePen(rule);
  xAxis2->setTickPen(rule);
  xAxis2->setTickLabelColor(theme::MutedText());
  xAxis2->grid()->setPen(theme::Blend(base, theme::MutedText(), 0.15));
  Refresh();
}

void TimelineCanvas::resizeEvent(QResizeEvent* event) {
  Arrange();
  QCustomPlot::resizeEvent(event);
}

void TimelineCanvas::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) ApplyPalette();
}

void TimelineCanvas::DrawRow(QPainter& painter, const TrackRow& row) {
  const QRect clip = scene_.ClipOf(row);
  painter.setClipRect(clip);
  DrawHeading(painter, scene_, row);
  painter.setClipRect(clip & scene_.area);
  const TrackLayout::Band whole = scene_.layout.LaneBand(row, 0);
  if (!row.node->track) {
    if (row.shows_load && scene_.guides) return DrawLoad(painter, scene_, row);
    if (row.is_folded) lanes_.DrawActivity(*row.node, {whole.top + 3, whole.height - 7});
    return;
  }
  const TrackId track = *row.node->track;
  DrawCounter(painter, scene_, document_.trace().tracks[track], whole);
  for (size_t lane = scene_.layout.LaneAt(row, clip.top()).value_or(row.lanes); lane < row.lanes;
       ++lane) {
    const TrackLayout::Band band = scene_.layout.LaneBand(row, lane);
    if (band.top > clip.bottom()) break;
    lanes_.DrawLane(track, lane, band);
  }
}

void TimelineCanvas::DrawScene(QCPPainter& painter) {
  if (!IsSceneCurrent()) return;
  if (scene_.layout.empty()) {
    QString hint = tr("Open a trace, or drop one here. Or open a program and run it.");
    if (!document_.paths().empty()) hint = tr("There are no slices or counters to draw.");
    if (document_.runs().can_run())
      hint = tr("Press Run (F5) to compile the program and time each call.");
    if (!document_.trace().tracks.empty()) hint = tr("No track passes the filter.");
    return theme::DrawHint(painter, rect(), hint);
  }
  painter.setFont(font());
  lanes_.Begin(painter, painter.modes().testFlag(QCPPainter::pmVectorized));
  for (const TrackRow& row : scene_.layout.ScrolledRows()) DrawRow(painter, row);
  for (const TrackRow& row : scene_.layout.fixed_rows()) DrawRow(painter, row);
  painter.setClipRect(rect());
  const QColor rule = xAxis2->basePen().color();
  if (scene_.layout.fixed_height() > 0)
    painter.fillRect(0, scene_.area.top() + scene_.layout.fixed_height() - 1, width(), 2, rule);
  painter.fillRect(0, scene_.area.top() - 1, scene_.area.left(), 1, rule);
  DrawRulers(painter, scene_);
  DrawOverlays(painter, scene_);
}

void TimelineCanvas::SavePicture(const QString& path) {
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  const auto draw_on = [this](QPaintDevice& device) {
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized);
    toPainter(&painter, width(), height());
  };
  const QString extension = QFileInfo(path).suffix().toLower();
  if (extension == u"png") {
    replot();
    grab().save(&bytes, "PNG");
  } else if (extension == u"svg") {
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setTitle(tr("Timeline"));
    svg.setDescription({});
    svg.setResolution(logicalDpiY());
    svg.setSize(size());
    svg.setViewBox(rect());
    draw_on(svg);
  } else if (extension == u"pdf") {
    QPdfWriter pdf(&bytes);
    pdf.setResolution(logicalDpiY());
    pdf.setPageSize(
        QPageSize(QSizeF(size()) / logicalDpiY(), QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    draw_on(pdf);
  } else {
    throw TranslatedError(
        QCoreApplication::translate("Errors", "the name must end in .png, .svg or .pdf"))
        .InFile(path.toStdString());
  }
  // XML has no way to hold a control character, and Qt writes those of a name as they are.
  const std::string picture = bytes.data().toStdString();
  WriteFile(path.toStdString(), extension == u"svg" ? Printable(picture, "\n\r\t") : picture);
}

}  // namespace loopscope::gui

#include "moc_timeline_canvas.cpp"
