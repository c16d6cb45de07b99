#include "views/summary/summary_panel.h"

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/results/recording_advice.h"

namespace loopscope::gui {

SummaryPanel::SummaryPanel(Document& document) : table_(new SummaryView(document)) {
  group_by_->setObjectName("groupBy");
  group_by_->setAccessibleName(tr("What makes a row"));
  group_by_->addItems({tr("By name"), tr("By category"), tr("By name and input shape"),
                       tr("By name without numbering")});
  filter_->setObjectName("summaryFilter");
  filter_->setAccessibleName(tr("Filter rows"));
  filter_->setPlaceholderText(tr("Filter rows"));
  filter_->setClearButtonEnabled(true);
  QLabel* advice = PlainLabel("summaryAdvice");
  advice->setWordWrap(false);
  advice->setForegroundRole(QPalette::PlaceholderText);
  auto* durations = new DurationsView(document);
  // For a name and the three times that set a call against the median one.
  durations->setMinimumWidth(48 * fontMetrics().horizontalAdvance(u'0'));
  QWidget* left = InColumn({InRow({group_by_, filter_, advice}, 2), table_}, 1);
  InColumn({InSplitter(Qt::Horizontal, {{left, 70}, {durations, 30}})}, 0, this);

  connect(group_by_, &QComboBox::currentIndexChanged, this,
          [this](int index) { table_->SetGroupBy(static_cast<GroupBy>(index)); });
  connect(filter_, &QLineEdit::textChanged, table_, &SummaryView::SetFilter);
  connect(table_, &SummaryView::RowChanged, durations,
          [durations](const std::optional<SummaryRow>& row, GroupBy group_by) {
            durations->setVisible(row.has_value());
            durations->ShowRow(row, group_by);
          });
  durations->hide();
  connect(table_, &SummaryView::ScopeChanged, advice, [this, advice, &document] {
    advice->setText(table_->lacks_shapes() ? ToQt(report::WithoutShapes(document.trace()))
                                           : QString());
  });
}

void SummaryPanel::SetOptions(GroupBy group_by, const QString& filter) {
  group_by_->setCurrentIndex(static_cast<int>(group_by));
  filter_->setText(filter);
}

}  // namespace loopscope::gui

#include "moc_summary_panel.cpp"
