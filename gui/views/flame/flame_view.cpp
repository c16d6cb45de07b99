#include "views/flame/flame_view.h"

#include <QScrollBar>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/table.h"

namespace loopscope::gui {

FlameView::FlameView(Document& document)
    : AnalysisView(document, "flame", tr("Flame graph")), status_(PlainLabel("flameStatus")) {
  time_of_->setAccessibleName(tr("Whose time"));
  time_of_->addItems({tr("GPU time"), tr("Host time")});
  bottom_up_->setText(tr("Bottom-up"));
  by_module_->setObjectName("flameByModule");
  by_module_->setText(tr("Backward under its module"));
  differential_->setObjectName("differential");
  differential_->setText(tr("Against the baseline"));
  differential_->setToolTip(tr("Orange is slower, and blue is faster."));
  differential_->setChecked(true);
  search_->setAccessibleName(tr("Search the flame graph"));
  search_->setPlaceholderText(tr("Search"));
  search_->setClearButtonEnabled(true);
  status_->setWordWrap(false);
  scroll_->setFrameShape(QFrame::NoFrame);
  scroll_->setBackgroundRole(QPalette::Base);
  scroll_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);  // The height depends on the width.
  scroll_->setWidgetResizable(true);
  scroll_->setWidget(chart_);
  scroll_->setFocusProxy(chart_);
  InColumn({InRow({time_of_, bottom_up_, by_module_, differential_, search_, status_}, 5), scroll_},
           1, body());

  connect(time_of_, &QComboBox::currentIndexChanged, this, &FlameView::AskAgain);
  connect(bottom_up_, &QCheckBox::toggled, this, &FlameView::AskAgain);
  connect(by_module_, &QCheckBox::toggled, this, &FlameView::AskAgain);
  connect(differential_, &QCheckBox::toggled, this, &FlameView::AskAgain);
  connect(search_, &QLineEdit::textChanged, this, &FlameView::ShowSearch);
  connect(&document.selection(), &SelectionModel::ScopeChanged, this, &FlameView::AskAgain);
  connect(&document.comparison(), &ComparisonModel::Changed, this, &FlameView::AskAgain);
  connect(chart_, &Chart::Chosen, this, [this, &document](int node) {
    status_->setText(chart_->Describe(node));
    scroll_->ensureVisible(0, chart_->RectOf(node).center().y(), 0,
                           chart_->RectOf(node).height() / 2);
    document.selection().Follow({.slices = [tree = tree_, node] { return tree->SlicesOf(node); }});
  });
}

void FlameView::SetOptions(bool of_host, bool is_bottom_up, bool is_by_module,
                           const QString& search) {
  time_of_->setCurrentIndex(of_host ? 1 : 0);
  bottom_up_->setChecked(is_bottom_up);
  by_module_->setChecked(is_by_module);
  search_->setText(search);
}

Question FlameView::MakeQuestion() {
  const FlameOptions asked{time_of_->currentIndex() == 0, bottom_up_->isChecked(),
                           document().selection().scope(), by_module_->isChecked()};
  // A range has no counterpart in another trace.
  const bool can_compare = document().comparison().can_compare() && !asked.region &&
                           !document().record().is_disturbed() &&
                           !document().comparison().baseline().record().is_disturbed();
  differential_->setVisible(can_compare);
  const auto baseline = can_compare && differential_->isChecked()
                            ? document().comparison().baseline().analysis()
                            : nullptr;
  return [this, asked, baseline](const AnalysedRecord& one) -> std::function<void()> {
    if (one.analysis.steps().empty())
      return HintAnswer(tr("There is no timeline to divide. The summary has the totals."));
    const bool has_gpu = !one.analysis.devices().empty();
    const auto tree = std::make_shared<FlameTree>(
        one.analysis,
        FlameOptions{asked.of_gpu && has_gpu, asked.is_bottom_up, asked.region, asked.is_by_module},
        baseline ? &baseline->Get() : nullptr);
    QString scope = one.analysis.has_steps() ? tr("An average step") : tr("The recording");
    if (asked.region)
      scope = RangeOf(asked.region) == kAllTime ? tr("The tracks that are shown")
                                                : tr("The selected range");
    const std::vector<Purpose>& purposes = one.analysis.trace().slices.purpose;
    const bool trains_modules = std::ranges::find(purposes, Purpose::kModule) != purposes.end() &&
                                std::ranges::find(purposes, Purpose::kBackward) != purposes.end();
    return [this, tree, has_gpu, trains_modules, scope] {
      by_module_->setVisible(trains_modules);
      tree_ = tree;
      scope_text_ = scope;
      time_of_->setVisible(has_gpu);
      chart_->Show(tree);
      ShowBody();
      ShowSearch();
      QMetaObject::invokeMethod(this, &FlameView::ScrollToBranches, Qt::QueuedConnection);
    };
  };
}

// Past the callers that hold nearly everything, which say nothing. The chart must have its size.
void FlameView::ScrollToBranches() {
  constexpr double kNearlyAll = 0.8;
  if (!has_answer()) return;
  const std::vector<FlameTree::Node>& nodes = tree_->nodes();
  int32_t node = 0;
  while (!nodes[node].children.empty() &&
         nodes[nodes[node].children[0]].total_ns > kNearlyAll * nodes[0].total_ns)
    node = nodes[node].children[0];
  scroll_->verticalScrollBar()->setValue(chart_->RectOf(node).top() -
                                         chart_->RectOf(node).height());
}

void FlameView::ShowSearch() {
  if (!has_answer()) return;
  const double found = chart_->Search(search_->text());
  status_->setText(
      search_->text().isEmpty()
          ? tr("%1. A click lights the calls, and a double click zooms.").arg(scope_text_)
          : tr("Found: %1 (%2)")
                .arg(DurationText(found),
                     ToQt(report::Value::Share(found, tree_->nodes()[0].total_ns).text())));
}

}  // namespace loopscope::gui

#include "moc_flame_view.cpp"
