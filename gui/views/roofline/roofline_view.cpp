#include "views/roofline/roofline_view.h"

#include <qcustomplot.h>

#include "charts/plot_labels.h"
#include "document/qt_text.h"
#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

constexpr double kGiga = 1e9;

QString RateText(double rate, std::string_view unit) { return ToQt(FormatQuantity(rate, unit)); }

bool AreKnown(const Roofs& roofs) {
  return roofs.flops > 0 && roofs.memory_bytes > 0 && roofs.cache_bytes > 0;
}

}  // namespace

// Where a label fits depends on the plot's size, so they are placed as they are drawn.
class RooflineView::Labels final : public QCPLayerable {
 public:
  explicit Labels(const RooflineView& view)
      : QCPLayerable(view.plot_, QStringLiteral("axes")), view_(view) {}

 protected:
  void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
  void draw(QCPPainter* painter) override { view_.DrawLabels(*painter); }

 private:
  const RooflineView& view_;
};

RooflineView::RooflineView(Document& document) : document_(document), plot_(new QCustomPlot) {
  setObjectName("roofline");
  plot_->setAccessibleName(tr("Roofline"));
  plot_->setFocusPolicy(Qt::StrongFocus);
  plot_->installEventFilter(this);
  plot_->setMinimumSize(70, 70);
  new Labels(*this);
  plot_->xAxis->setLabel(tr("Estimated FLOPs for each byte brought into the L1 cache"));
  plot_->yAxis->setLabel(tr("GFLOP/s"));
  for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
    axis->setScaleType(QCPAxis::stLogarithmic);
    axis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(plot_);
  connect(&document, &Document::RecordChanged, this, [this] {
    points_ = RooflinePoints(document_.record(), document_.times());
    std::ranges::sort(points_, std::greater(), [this](const RooflinePoint& point) {
      return document_.times()[point.tree_node].ns;
    });
  });
  connect(&document.selection(), &SelectionModel::Changed, this, &RooflineView::Plot);
  Plot();
}

void RooflineView::StyleAxes() {
  const QColor text = palette().color(QPalette::Text);
  plot_->setBackground(palette().base());
  for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) {
    axis->setBasePen(theme::MutedText());
    axis->setTickPen(theme::MutedText());
    axis->setSubTickPen(theme::MutedText());
    axis->setTickLabelColor(theme::MutedText());
    axis->setLabelColor(text);
    axis->grid()->setPen(theme::Blend(palette().color(QPalette::Base), text, 0.1));
  }
}

void RooflineView::Plot() {
  const std::optional<RunInfo>& run = document_.record().run;
  plot_->setVisible(!points_.empty());
  update();
  if (points_.empty() || !run) return;
  plot_->clearPlottables();
  StyleAxes();
  const Roofs roofs = run->roofs.value_or(Roofs());
  const bool has_roofs = AreKnown(roofs);
  QCPRange across(points_[0].intensity, points_[0].intensity);
  QCPRange up(points_[0].flops_per_second / kGiga, points_[0].flops_per_second / kGiga);
  for (const RooflinePoint& point : points_) {
    across.expand(point.intensity);
    up.expand(point.flops_per_second / kGiga);
  }
  if (has_roofs) {
    across.expand(roofs.flops / roofs.memory_bytes);
    across.expand(roofs.flops / roofs.cache_bytes / 4);
    up.expand(roofs.flops / kGiga);
    up.expand(across.lower * roofs.memory_bytes / kGiga);
  }
  plot_->xAxis->setRange(across.lower / 2, across.upper * 4);
  plot_->yAxis->setRange(up.lower / 2, up.upper * 4);
  if (has_roofs) AddRoofs(roofs);
  AddPoints();
  is_stale_ = true;
  plot_->update();
}

void RooflineView::AddRoofs(const Roofs& roofs) {
  const QCPRange across = plot_->xAxis->range();
  const double peak = roofs.flops / kGiga;
  for (const double bandwidth : {roofs.memory_bytes, roofs.cache_bytes}) {
    const bool is_memory = bandwidth == roofs.memory_bytes;
    const double ridge = roofs.flops / bandwidth;
    QCPGraph* roof = plot_->addGraph();
    roof->setData({across.lower, ridge, across.upper},
                  {across.lower * bandwidth / kGiga, peak, peak});
    roof->setPen(QPen(theme::MutedText(), 1.5, is_memory ? Qt::SolidLine : Qt::DashLine));
  }
}

double RooflineView::RadiusOf(const RooflinePoint& point) const {
  return 4 + 5 * std::sqrt(document_.times().Share(document_.times()[point.tree_node].ns));
}

void RooflineView::AddPoints() {
  const RooflinePoint* selected = SelectedPoint();
  for (const RooflinePoint& point : points_) {
    const QPen rim = &point == selected ? QPen(palette().text(), 2.5) : QPen(theme::MutedText(), 1);
    QCPGraph* dot = plot_->addGraph();
    dot->setData({point.intensity}, {point.flops_per_second / kGiga});
    dot->setScatterStyle({QCPScatterStyle::ssCircle, rim,
                          theme::NameColour(NameOf(point).toStdString()), 2 * RadiusOf(point)});
  }
}

void RooflineView::DrawLabels(QPainter& painter) const {
  constexpr size_t kMaxNames = 8;
  const std::optional<RunInfo>& run = document_.record().run;
  if (!run || points_.empty()) return;
  const QRect area = plot_->axisRect()->rect();
  painter.setFont(font());
  PlotLabels labels(painter, area);
  for (const RooflinePoint& point : points_)
    labels.AvoidPoint(PointOf(point.tree_node), RadiusOf(point));
  const auto pixel = [this](double intensity, double flops) {
    return QPointF(plot_->xAxis->coordToPixel(intensity),
                   plot_->yAxis->coordToPixel(flops / kGiga));
  };
  const Qt::Alignment above_left = Qt::AlignLeft | Qt::AlignTop;
  const Qt::Alignment below_right = Qt::AlignRight | Qt::AlignBottom;
  painter.setPen(theme::MutedText());
  if (const Roofs roofs = run->roofs.value_or(Roofs()); AreKnown(roofs)) {
    labels.Draw(tr("float32 peak, %1").arg(RateText(roofs.flops, "FLOP/s")),
                pixel(plot_->xAxis->range().upper, roofs.flops), {above_left}, 2);
    // A slope's label slides down from the ridge until it has room.
    const auto name_slope = [&](const QString& name, double bandwidth, Qt::Alignment side) {
      for (int halvings = 1; halvings < 10; ++halvings) {
        const double flops = std::ldexp(roofs.flops, -halvings);
        if (labels.Draw(name.arg(RateText(bandwidth, "B/s")), pixel(flops / bandwidth, flops),
                        {side}, 3))
          return;
      }
    };
    name_slope(tr("L2 cache, %1"), roofs.cache_bytes, above_left);
    name_slope(tr("memory, %1"), roofs.memory_bytes, below_right);
  } else if (run->settings.measure_roofs) {
    labels.Draw(tr("No roofs: the machine was too busy to measure them."), area.topRight(),
                {Qt::AlignLeft | Qt::AlignBottom}, 2);
  }
  painter.setPen(palette().color(QPalette::Text));
  const auto name = [&](const RooflinePoint& point) {
    labels.DrawBeside(NameOf(point), PointOf(point.tree_node), RadiusOf(point));
  };
  const RooflinePoint* selected = SelectedPoint();
  if (selected != nullptr) name(*selected);
  for (const RooflinePoint& point : std::span(points_).first(std::min(points_.size(), kMaxNames))) {
    if (&point != selected) name(point);
  }
}

QString RooflineView::NameOf(const RooflinePoint& point) const {
  return ToQt(
      document_.record().program.frames[document_.loop_tree()[point.tree_node].frame].function);
}

QString RooflineView::Describe(const RooflinePoint& point) const {
  return (point.is_modelled
              ? tr("%1\n%2 at %3 FLOPs a byte, estimated")
              : tr("%1\n%2 at %3 FLOPs for each byte of its arguments; its traffic is not known"))
      .arg(NameOf(point), RateText(point.flops_per_second, "FLOP/s"),
           QString::number(point.intensity, 'g', 3));
}

const RooflinePoint* RooflineView::SelectedPoint() const {
  const LoopTree& loop_tree = document_.loop_tree();
  const KernelRecord* kernel =
      KernelAt(document_.record(), loop_tree, document_.selection().tree_node());
  const auto found = std::ranges::find_if(points_, [&](const RooflinePoint& point) {
    return kernel != nullptr && loop_tree[point.tree_node].id == kernel->frame;
  });
  return found != points_.end() ? &*found : nullptr;
}

void RooflineView::SelectNeighbour(int step) {
  const RooflinePoint* selected = SelectedPoint();
  const ptrdiff_t next = selected != nullptr ? selected - points_.data() + step : 0;
  if (next < 0 || next >= std::ssize(points_)) return;
  document_.selection().SelectTreeNode(points_[next].tree_node);
  theme::ShowBelow(*plot_, Describe(points_[next]));
}

QPoint RooflineView::PointOf(size_t tree_node) const {
  const auto point = std::ranges::find(points_, tree_node, &RooflinePoint::tree_node);
  if (point == points_.end()) return {};
  return QPointF(plot_->xAxis->coordToPixel(point->intensity),
                 plot_->yAxis->coordToPixel(point->flops_per_second / kGiga))
      .toPoint();
}

const RooflinePoint* RooflineView::PointAt(QPoint position) const {
  constexpr int kReach = 14;
  const auto distance = [&](const RooflinePoint& point) {
    return (PointOf(point.tree_node) - position).manhattanLength();
  };
  const auto nearest = std::ranges::min_element(points_, {}, distance);
  return nearest != points_.end() && distance(*nearest) <= kReach ? &*nearest : nullptr;
}

bool RooflineView::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress) {
    if (const RooflinePoint* point = PointAt(static_cast<QMouseEvent*>(event)->pos()))
      document_.selection().SelectTreeNode(point->tree_node);
  } else if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const RooflinePoint* point = PointAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       point == nullptr ? QString() : theme::PlainTooltip(Describe(*point)));
    return true;
  } else if (event->type() == QEvent::KeyPress) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key < Qt::Key_Left || key > Qt::Key_Down) return false;
    SelectNeighbour(key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1);
    return true;
  } else if (event->type() == QEvent::Paint && std::exchange(is_stale_, false)) {
    plot_->replot(QCustomPlot::rpQueuedRefresh);
  }
  return false;
}

void RooflineView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) Plot();
}

void RooflineView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  theme::DrawHint(
      painter, rect(),
      tr("After a run, each kernel that does a known amount of floating-point work appears here."));
}

}  // namespace loopscope::gui

#include "moc_roofline_view.cpp"
