#pragma once

#include <QComboBox>
#include <QPushButton>

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// The selected kernel on a GPU: its launches, its CUDA C and its PTX. They come from a run on
/// `cuda`, or without a GPU from compiling for the architecture that is chosen here.
class CudaView : public QWidget {
  Q_OBJECT

 public:
  explicit CudaView(Document& document);

  /// An empty `architecture` is the one that is shown.
  void Compile(const QString& architecture = {});

 private:
  void ListLaunches();

  Document& document_;
  QComboBox* architecture_ = new QComboBox;
  QPushButton* compile_ = new QPushButton(tr("Compile"));
  theme::Hinted<QTreeWidget>* launches_ = new theme::Hinted<QTreeWidget>;
};

}  // namespace loopscope::gui
