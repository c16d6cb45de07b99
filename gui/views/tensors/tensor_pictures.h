#pragma once

#include <QImage>
#include <QWidget>
#include <optional>

#include "record/tensor_record.h"

namespace loopscope::gui {

/// A tensor's histogram, each bar in the colour that the heat map gives its values.
class HistogramPicture : public QWidget {
  Q_OBJECT

 public:
  HistogramPicture();

  void Show(const TensorRecord& tensor);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  TensorRecord tensor_;
};

/// A 2-D slice of a tensor. Hovering, or the arrow keys, give an element's index and value.
class HeatMapPicture : public QWidget {
  Q_OBJECT

 public:
  HeatMapPicture();

  /// `index` fixes the other axes. An axis of -1 is none.
  void Show(const TensorRecord& tensor, int row_axis, int column_axis, std::vector<int64_t> index);
  void SetHint(const QString& hint);
  /// "[0, 3, 1] = 0.25", or empty outside the picture.
  QString TextAt(QPoint point) const;

 protected:
  void mouseMoveEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  int64_t Extent(int axis) const { return axis < 0 ? 1 : tensor_.shape[axis]; }
  std::vector<int64_t> IndexAt(int64_t row, int64_t column) const;
  float ValueAt(const std::vector<int64_t>& index) const;
  QString TextOf(int64_t row, int64_t column) const;
  QImage Render() const;

  TensorRecord tensor_;
  int row_axis_ = -1;
  int column_axis_ = -1;
  std::vector<int64_t> index_;
  std::optional<QPoint> cursor_;  ///< A column and a row, once an arrow key has been pressed.
  QString hint_;
};

}  // namespace loopscope::gui
