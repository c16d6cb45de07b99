#include "views/listings/cuda_view.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QSplitter>

#include "charts/table_items.h"
#include "report/results/program.h"
#include "views/listings/listing_view.h"

namespace loopscope::gui {

CudaView::CudaView(Document& document) : document_(document) {
  architecture_->setObjectName("architecture");
  architecture_->setAccessibleName(tr("Architecture"));
  architecture_->setToolTip(
      tr("sm_80 is the A100, sm_89 the L4, sm_90 the H100, and sm_100 the B200"));
  architecture_->setEditable(true);
  for (const int number : {75, 80, 86, 89, 90, 100, 120})
    architecture_->addItem(QStringLiteral("sm_%1").arg(number));
  architecture_->setCurrentText(QStringLiteral("sm_90"));
  compile_->setToolTip(tr("Compile each kernel for this architecture, with no GPU (F7)"));
  launches_->setObjectName("launches");
  launches_->setAccessibleName(tr("Launches"));
  launches_->setHeaderHidden(true);
  launches_->setRootIsDecorated(false);
  launches_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  launches_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

  auto* controls = new QVBoxLayout;
  controls->addWidget(architecture_);
  controls->addWidget(compile_);
  auto* bar = new QHBoxLayout;
  bar->addLayout(controls);
  bar->addWidget(launches_, 1);
  auto* code = new QSplitter;
  code->addWidget(
      new ListingView(document, language::kCuda, tr("CUDA C"),
                      tr("Compile (F7) to see each kernel as CUDA C. No GPU is needed.")));
  code->addWidget(
      new ListingView(document, language::kPtx, tr("PTX"), tr("Its PTX appears here.")));
  code->setSizes({3000, 2000});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addLayout(bar);
  layout->addWidget(code, 1);

  const auto follow_state = [this] {
    compile_->setEnabled(document_.runs().can_run() && !document_.is_busy());
  };
  connect(compile_, &QPushButton::clicked, this, [this] { Compile(); });
  connect(architecture_, &QComboBox::activated, this, [this] {
    if (Holds<OpenedCompilation>(document_.record())) Compile();
  });
  connect(&document, &Document::StateChanged, this, follow_state);
  connect(&document, &Document::RecordChanged, this, &CudaView::ListLaunches);
  connect(&document.selection(), &SelectionModel::Changed, this, &CudaView::ListLaunches);
  follow_state();
}

void CudaView::Compile(const QString& architecture) {
  if (!architecture.isEmpty()) architecture_->setCurrentText(architecture);
  if (const QString chosen = architecture_->currentText().trimmed(); !chosen.isEmpty())
    document_.runs().CompileAhead(chosen.toStdString());
}

void CudaView::ListLaunches() {
  launches_->clear();
  const KernelRecord* kernel = document_.selection().kernel();
  const report::Table table = kernel != nullptr ? report::LaunchTable(*kernel) : report::Table();
  launches_->setHeaderHidden(table.rows.empty());
  launches_->setHeaderItem(HeaderItemOf(table));
  for (const report::Row& row : table.rows)
    AlignLike(table, theme::AddRow(launches_->invisibleRootItem(), TextsOf(table, row)));
}

}  // namespace loopscope::gui

#include "moc_cuda_view.cpp"
