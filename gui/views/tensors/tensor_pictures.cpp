#include "views/tensors/tensor_pictures.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

// From blue through white to orange, with white at zero; or if no value is negative, or none is
// positive, one half of that over the range.
QRgb ValueColour(double value, const TensorRecord& tensor) {
  constexpr QRgb kNotFinite = 0xFFB000D0;
  if (!std::isfinite(value)) return kNotFinite;
  const double zero = std::clamp(0.0, tensor.min, std::max(tensor.min, tensor.max));
  const double reach = std::max(tensor.max - zero, zero - tensor.min);
  const double amount = reach > 0 ? std::min(1.0, std::abs(value - zero) / reach) : 0;
  return theme::Blend(QColor(0xF3F1EE), QColor(value < zero ? 0x1F5FA8 : 0xC8500A), amount).rgb();
}

QString ValueText(double value) { return QString::number(value, 'g', 6); }

}  // namespace

HistogramPicture::HistogramPicture() {
  setAccessibleName(tr("Histogram"));
  setFixedHeight(4 * fontMetrics().height());
}

void HistogramPicture::Show(const TensorRecord& tensor) {
  tensor_ = tensor;
  update();
}

void HistogramPicture::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  const std::vector<int64_t>& bins = tensor_.histogram;
  if (bins.empty()) return;
  const QRectF area = rect().adjusted(4, 2, -4, -fontMetrics().height());
  const auto tallest = static_cast<double>(std::max<int64_t>(std::ranges::max(bins), 1));
  const auto count = static_cast<double>(bins.size());
  painter.setPen(theme::Blend(theme::MutedText(), palette().color(QPalette::Base), 0.5));
  for (double bin = 0; const int64_t values : bins) {
    const double height = std::max(1.0, area.height() * static_cast<double>(values) / tallest);
    painter.setBrush(
        QColor(ValueColour(std::lerp(tensor_.min, tensor_.max, (bin + 0.5) / count), tensor_)));
    if (values > 0)
      painter.drawRect(QRectF(area.left() + area.width() * bin / count, area.bottom() - height,
                              area.width() / count, height));
    ++bin;
  }
  painter.setPen(theme::MutedText());
  painter.drawText(rect().adjusted(4, 0, -4, 0), Qt::AlignLeft | Qt::AlignBottom,
                   ValueText(tensor_.min));
  painter.drawText(rect().adjusted(4, 0, -4, 0), Qt::AlignRight | Qt::AlignBottom,
                   ValueText(tensor_.max));
}

HeatMapPicture::HeatMapPicture() {
  setObjectName("heatMap");
  setAccessibleName(tr("Heat map"));
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
}

void HeatMapPicture::Show(const TensorRecord& tensor, int row_axis, int column_axis,
                          std::vector<int64_t> index) {
  tensor_ = tensor;
  row_axis_ = row_axis;
  column_axis_ = column_axis;
  index_ = std::move(index);
  cursor_.reset();
  if (tensor_.values && tensor_.values->empty()) tensor_.values = nullptr;
  update();
}

void HeatMapPicture::SetHint(const QString& hint) { hint_ = hint; }

std::vector<int64_t> HeatMapPicture::IndexAt(int64_t row, int64_t column) const {
  std::vector<int64_t> index = index_;
  if (row_axis_ >= 0) index[row_axis_] = row;
  if (column_axis_ >= 0) index[column_axis_] = column;
  return index;
}

float HeatMapPicture::ValueAt(const std::vector<int64_t>& index) const {
  int64_t flat = 0;
  for (size_t axis = 0; axis < index.size(); ++axis)
    flat = flat * tensor_.shape[axis] + index[axis];
  return (*tensor_.values)[flat];
}

// With more elements than pixels, a pixel shows one of them.
QImage HeatMapPicture::Render() const {
  const int64_t rows = Extent(row_axis_);
  const int64_t columns = Extent(column_axis_);
  QImage image(static_cast<int>(std::min<int64_t>(columns, width())),
               static_cast<int>(std::min<int64_t>(rows, height())), QImage::Format_RGB32);
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      image.setPixel(
          x, y,
          ValueColour(ValueAt(IndexAt(y * rows / image.height(), x * columns / image.width())),
                      tensor_));
  }
  return image;
}

void HeatMapPicture::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  if (!tensor_.values) return theme::DrawHint(painter, rect(), hint_);
  painter.drawImage(rect(), Render());
  if (!cursor_) return;
  const QSizeF cell(width() / static_cast<double>(Extent(column_axis_)),
                    height() / static_cast<double>(Extent(row_axis_)));
  painter.setPen(QPen(Qt::black, 2));
  painter.drawRect(QRectF({cursor_->x() * cell.width(), cursor_->y() * cell.height()}, cell));
}

QString HeatMapPicture::TextOf(int64_t row, int64_t column) const {
  const std::vector<int64_t> index = IndexAt(row, column);
  QStringList numbers;
  for (const int64_t number : index) numbers << QString::number(number);
  return tr("[%1] = %2").arg(numbers.join(QStringLiteral(", ")), ValueText(ValueAt(index)));
}

QString HeatMapPicture::TextAt(QPoint point) const {
  if (!tensor_.values || !rect().contains(point)) return {};
  return TextOf(point.y() * Extent(row_axis_) / height(),
                point.x() * Extent(column_axis_) / width());
}

void HeatMapPicture::mouseMoveEvent(QMouseEvent* event) {
  QToolTip::showText(event->globalPosition().toPoint(), TextAt(event->pos()), this);
}

void HeatMapPicture::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (!tensor_.values || key < Qt::Key_Left || key > Qt::Key_Down) return event->ignore();
  const auto moved = [&](int from, int back, int ahead, int axis) {
    const int to = key == ahead ? from + 1 : from - static_cast<int>(key == back);
    return std::clamp(to, 0, static_cast<int>(Extent(axis)) - 1);
  };
  cursor_ = cursor_ ? QPoint(moved(cursor_->x(), Qt::Key_Left, Qt::Key_Right, column_axis_),
                             moved(cursor_->y(), Qt::Key_Up, Qt::Key_Down, row_axis_))
                    : QPoint();
  theme::ShowBelow(*this, TextOf(cursor_->y(), cursor_->x()));
  update();
}

}  // namespace loopscope::gui

#include "moc_tensor_pictures.cpp"
