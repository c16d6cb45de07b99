#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

#include "document/document.h"
#include "views/tensors/tensor_pictures.h"

namespace loopscope::gui {

/// The constants and buffers that go with the selection: range, histogram, and any 2-D slice.
class TensorView : public QWidget {
  Q_OBJECT

 public:
  explicit TensorView(Document& document);

  /// A name that the selection does not offer is an input error.
  void Choose(const std::string& name);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void ReadWeight();
  std::vector<TensorRecord> TensorsOfSelection() const;
  void ListTensors();
  void ShowTensor();
  void ShowSlice();

  Document& document_;
  std::vector<TensorRecord> tensors_;
  QComboBox* chooser_ = new QComboBox;
  QLabel* facts_ = new QLabel;
  HistogramPicture* histogram_ = new HistogramPicture;
  QWidget* axes_ = new QWidget;
  QComboBox* rows_ = new QComboBox;
  QComboBox* columns_ = new QComboBox;
  QHBoxLayout* fixed_ = new QHBoxLayout;
  QList<QSpinBox*> indices_;  // One for each axis; those of the slice's own are hidden.
  HeatMapPicture* heat_map_ = new HeatMapPicture;
  bool is_stale_ = true;
  Task task_{document_.queries()};
};

}  // namespace loopscope::gui
