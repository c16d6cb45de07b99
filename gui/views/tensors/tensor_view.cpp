#include "views/tensors/tensor_view.h"

#include <fmt/ranges.h>

#include "document/qt_text.h"

namespace loopscope::gui {

TensorView::TensorView(Document& document) : document_(document) {
  chooser_->setObjectName("tensor");
  chooser_->setAccessibleName(tr("Tensor"));
  facts_->setObjectName("tensorFacts");
  facts_->setTextFormat(Qt::PlainText);
  facts_->setIndent(4);
  rows_->setObjectName("tensorRows");
  rows_->setAccessibleName(tr("The axis of the rows"));
  columns_->setAccessibleName(tr("The axis of the columns"));
  for (QWidget* narrow : std::initializer_list<QWidget*>{chooser_, facts_, axes_})
    narrow->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* free = new QHBoxLayout;
  free->addWidget(rows_);
  free->addWidget(columns_);
  auto* axes = new QVBoxLayout(axes_);
  axes->setContentsMargins({});
  axes->setSpacing(2);
  axes->addLayout(free);
  axes->addLayout(fixed_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  for (QWidget* part : std::initializer_list<QWidget*>{chooser_, facts_, histogram_, axes_})
    layout->addWidget(part);
  layout->addWidget(heat_map_, 1);

  connect(chooser_, &QComboBox::activated, this, &TensorView::ShowTensor);
  for (QComboBox* axis : {rows_, columns_}) {
    connect(axis, &QComboBox::activated, this,
            [this, axis, other = axis == rows_ ? columns_ : rows_] {
              if (other->currentIndex() == axis->currentIndex())
                other->setCurrentIndex((axis->currentIndex() + 1) % axis->count());
              ShowSlice();
            });
  }
  connect(&document, &Document::RecordChanged, this, [this] { is_stale_ = true; });
  connect(&document.selection(), &SelectionModel::Changed, this, &TensorView::ListTensors);
  ListTensors();
}

// Those of the selected frame; or of a kernel, its constants and the arguments of its first call.
std::vector<TensorRecord> TensorView::TensorsOfSelection() const {
  const Record& record = document_.record();
  const LoopTree& loop_tree = document_.loop_tree();
  size_t tree_node = document_.selection().tree_node();
  if (const KernelRecord* usual = document_.selection().kernel();
      tree_node == kNoTreeNode && usual != nullptr)
    tree_node = loop_tree.IndexOf(usual->frame);
  const FrameId frame = document_.selection().current().frame;
  const size_t function = tree_node != kNoTreeNode ? loop_tree[tree_node].function : kNoTreeNode;
  std::vector<TensorRecord> tensors;
  std::ranges::copy_if(record.program.constants, std::back_inserter(tensors),
                       [&](const TensorRecord& one) { return one.frame == frame; });
  const bool is_constant = !tensors.empty();
  const KernelRecord* kernel = KernelAt(record, loop_tree, tree_node);
  if (record.run && kernel != nullptr) {
    const bool is_call = record.program.frames[loop_tree[tree_node].frame].callee != kNoFrame;
    FrameId site = is_call ? frame : kNoFrame;
    for (const TensorRecord& one : record.run->tensors) {
      if (site == kNoFrame && KernelAt(record, loop_tree, loop_tree.IndexOf(one.frame)) == kernel)
        site = one.frame;
      if (one.frame == site) tensors.push_back(one);
    }
  }
  constexpr size_t kMaxListed = 200;  // A model's other weights are in the tree.
  for (const TensorRecord& one : record.program.constants) {
    if (!is_constant && tensors.size() < kMaxListed &&
        (tree_node == kNoTreeNode || loop_tree.Holds(function, loop_tree.IndexOf(one.frame))))
      tensors.push_back(one);
  }
  return tensors;
}

void TensorView::ListTensors() {
  std::vector<TensorRecord> tensors = TensorsOfSelection();
  const auto identity = [](const TensorRecord& one) { return std::tie(one.frame, one.name); };
  if (!std::exchange(is_stale_, false) &&
      std::ranges::equal(tensors, tensors_, {}, identity, identity))
    return;
  const QString before = chooser_->currentText();
  const std::pair axes(rows_->currentIndex(), columns_->currentIndex());
  std::vector<int> slice;
  slice.reserve(indices_.size());
  for (const QSpinBox* index : indices_) slice.push_back(index->value());
  const bool starts_with_own = !tensors.empty() &&
                               tensors[0].frame == document_.selection().current().frame &&
                               (tensors_.empty() || tensors_[0].frame != tensors[0].frame);
  tensors_ = std::move(tensors);
  chooser_->clear();
  for (const TensorRecord& one : tensors_) {
    const QString text =
        ToQt(fmt::format("{}: {}[{}]", one.name, one.dtype, fmt::join(one.shape, ", ")));
    chooser_->addItem(one.is_written ? tr("%1, as written by the call").arg(text) : text);
  }
  if (!starts_with_own) chooser_->setCurrentIndex(std::max(0, chooser_->findText(before)));
  ShowTensor();
  if (chooser_->currentText() != before || std::ssize(slice) != indices_.size()) return;
  rows_->setCurrentIndex(axes.first);
  columns_->setCurrentIndex(axes.second);
  for (int axis = 0; axis < indices_.size(); ++axis) indices_[axis]->setValue(slice[axis]);
  ShowSlice();
}

void TensorView::Choose(const std::string& name) {
  const auto found = std::ranges::find(tensors_, name, &TensorRecord::name);
  if (found == tensors_.end()) throw InputError("the selection has no tensor called '{}'", name);
  chooser_->setCurrentIndex(static_cast<int>(found - tensors_.begin()));
  ShowTensor();
}

void TensorView::showEvent(QShowEvent* /*event*/) { ReadWeight(); }

void TensorView::ReadWeight() {
  task_.Cancel();
  const int index = chooser_->currentIndex();
  if (!isVisible() || tensors_.empty() || !tensors_[index].read) return;
  facts_->setText(tr("Reading…"));
  heat_map_->SetHint({});
  task_.Start([this, index, read = tensors_[index].read](const Progress&) {
    return [this, index, whole = read()] {
      const FrameId frame = tensors_[index].frame;
      tensors_[index] = whole;
      tensors_[index].frame = frame;
      ShowTensor();
    };
  });
}

void TensorView::ShowTensor() {
  const TensorRecord tensor =
      tensors_.empty() ? TensorRecord() : tensors_[chooser_->currentIndex()];
  const auto rank = static_cast<int>(tensor.shape.size());
  for (QWidget* part : std::initializer_list<QWidget*>{chooser_, facts_, histogram_})
    part->setVisible(!tensors_.empty());
  axes_->setVisible(tensor.values && rank >= 2);
  QString facts = tr("From %1 to %2, mean %3")
                      .arg(tensor.min, 0, 'g', 4)
                      .arg(tensor.max, 0, 'g', 4)
                      .arg(tensor.mean, 0, 'g', 4);
  if (tensor.histogram.empty()) facts = tr("No finite value");
  facts_->setText(tensor.non_finite > 0 ? tr("%1; %L2 not finite").arg(facts).arg(tensor.non_finite)
                                        : facts);
  histogram_->Show(tensor);
  heat_map_->SetHint(
      tensors_.empty()
          ? tr("Select a constant, or after a run a call or a kernel, to see its tensors.")
          : tr("The values were not kept: a saved run has none, and a new one keeps the first %L1.")
                .arg(TensorRecord::kMaxValues));
  qDeleteAll(std::exchange(indices_, {}));
  rows_->clear();
  columns_->clear();
  for (int axis = 0; tensor.values && axis < rank; ++axis) {
    rows_->addItem(tr("Rows: axis %1").arg(axis));
    columns_->addItem(tr("Columns: axis %1").arg(axis));
    auto* index = new QSpinBox;
    index->setPrefix(tr("axis %1: ").arg(axis));
    index->setAccessibleName(tr("Index on axis %1").arg(axis));
    index->setRange(0, static_cast<int>(std::max<int64_t>(tensor.shape[axis] - 1, 0)));
    fixed_->addWidget(indices_.emplace_back(index));
    connect(index, &QSpinBox::valueChanged, this, &TensorView::ShowSlice);
  }
  rows_->setCurrentIndex(rank - 2);
  columns_->setCurrentIndex(rank - 1);
  ShowSlice();
  ReadWeight();
}

void TensorView::ShowSlice() {
  std::vector<int64_t> index;
  for (int axis = 0; axis < indices_.size(); ++axis) {
    indices_[axis]->setVisible(axis != rows_->currentIndex() && axis != columns_->currentIndex());
    index.push_back(indices_[axis]->value());
  }
  heat_map_->Show(tensors_.empty() ? TensorRecord() : tensors_[chooser_->currentIndex()],
                  rows_->currentIndex(), columns_->currentIndex(), index);
}

}  // namespace loopscope::gui

#include "moc_tensor_view.cpp"
