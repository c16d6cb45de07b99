#include "views/flame/flame_view.h"

#include <QScrollBar>

#include "analysis/stack_profiles.h"
#include "attribution/sampled_paths.h"
#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/results/recording_facts.h"
#include "report/results/stacks.h"

namespace loopscope::gui {

FlameView::FlameView(Document& document)
    : AnalysisView(document, "flame", tr("Flame graph")), status_(PlainLabel("flameStatus")) {
  time_of_->setAccessibleName(tr("Whose time"));
  time_of_->addItems({tr("GPU time"), tr("Host time")});
  samples_->setObjectName("flameOfSamples");
  samples_->setText(tr("Samples"));
  samples_->setToolTip(tr("Divides the sampled time, and not that of the trace's slices."));
  samples_->setChecked(true);
  bottom_up_->setText(tr("Bottom-up"));
  by_module_->setObjectName("flameByModule");
  by_module_->setText(tr("Backward under its module"));
  differential_->setObjectName("differential");
  differential_->setText(tr("Against the baseline"));
  differential_->setToolTip(tr("Orange has grown, and blue has shrunk."));
  differential_->setChecked(true);
  search_->setAccessibleName(tr("Search the flame graph"));
  search_->setPlaceholderText(tr("Search"));
  search_->setClearButtonEnabled(true);
  status_->setWordWrap(false);
  InColumn({InRow({samples_, time_of_, bottom_up_, by_module_, differential_, search_, status_}, 6),
            scroll_},
           1, body());

  connect(time_of_, &QComboBox::currentIndexChanged, this, &FlameView::AskAgain);
  connect(samples_, &QCheckBox::toggled, this, &FlameView::AskAgain);
  connect(&document.selection(), &SelectionModel::LoopTimesChanged, this, [this] {
    if (samples_->isChecked() && Holds<OpenedRecording>(this->document().record())) AskAgain();
  });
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
    if (tree_->is_of_paths())
      return document.selection().Follow({.frame = tree_->nodes()[node].frame});
    document.selection().Follow({.slices = [tree = tree_, node] { return tree->SlicesOf(node); }});
  });
}

void FlameView::SetOptions(bool of_host, bool is_bottom_up, bool is_by_module,
                           const QString& search) {
  time_of_->setCurrentIndex(of_host ? 1 : 0);
  samples_->setChecked(!of_host);
  bottom_up_->setChecked(is_bottom_up);
  by_module_->setChecked(is_by_module);
  search_->setText(search);
}

Question FlameView::AskAboutSamples() {
  for (QWidget* option : std::initializer_list<QWidget*>{time_of_, by_module_, differential_})
    option->hide();
  return
      [this, times = document().selection().loop_times(),
       is_bottom_up = bottom_up_->isChecked()](const AnalysedRecord& one) -> std::function<void()> {
        if (times.samples() == 0) return HintAnswer(tr("There are no samples here."));
        const auto opened = std::get<OpenedRecording>(ContentsOf(one.record));
        return [this, tree = std::make_shared<FlameTree>(SampledPaths(opened, times), is_bottom_up),
                scope = ToQt(report::ChosenSamplesText(opened.trace, *times.recording()))] {
          ShowTree(tree, scope);
        };
      };
}

Question FlameView::AskAboutStacks() {
  const ComparisonModel& comparison = document().comparison();
  for (QWidget* option : std::initializer_list<QWidget*>{time_of_, by_module_}) option->hide();
  differential_->setVisible(comparison.has_two_profiles());
  const auto before = comparison.has_two_profiles() && differential_->isChecked()
                          ? comparison.baseline().shared_record()
                          : nullptr;
  return [this, before, is_bottom_up = bottom_up_->isChecked()](const AnalysedRecord& one) {
    const StackProfile own = StacksOf(one.record.trace);
    std::shared_ptr<const FlameTree> tree;
    if (before) {
      const auto [was, is] = OnOneTree(StacksOf(before->trace), own);
      tree = std::make_shared<FlameTree>(is, is_bottom_up, &was);
    } else {
      tree = std::make_shared<FlameTree>(own, is_bottom_up);
    }
    const QString scope = one.record.trace.is_of_snapshots()
                              ? tr("The memory of each device at its peak.")
                              : ToQt(report::StacksText(own));
    return [this, tree, scope] { ShowTree(tree, scope); };
  };
}

void FlameView::ShowTree(std::shared_ptr<const FlameTree> tree, const QString& scope) {
  tree_ = std::move(tree);
  scope_text_ = scope;
  chart_->Show(tree_);
  ShowBody();
  ShowSearch();
  QMetaObject::invokeMethod(this, &FlameView::ScrollToBranches, Qt::QueuedConnection);
}

Question FlameView::MakeQuestion() {
  const bool is_recording = Holds<OpenedRecording>(document().record());
  const bool has_both = is_recording && document().trace().has_traced_work();
  samples_->setVisible(has_both);
  if (document().snapshot().has_stacks()) return AskAboutStacks();
  if (is_recording && (samples_->isChecked() || !has_both)) return AskAboutSamples();
  const FlameOptions asked{time_of_->currentIndex() == 0, bottom_up_->isChecked(),
                           document().selection().scope(), by_module_->isChecked()};
  const Record& before = document().comparison().baseline().record();
  // A range has no counterpart in another trace.
  const bool can_compare = document().comparison().can_compare() && !asked.region &&
                           CanCompareParts(before, document().record());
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
      time_of_->setVisible(has_gpu);
      ShowTree(tree, tr("%1. A click lights the calls, and a double click zooms.").arg(scope));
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
          ? scope_text_
          : tr("Found: %1 (%2)")
                .arg(chart_->AmountText(found),
                     ToQt(report::Value::Share(found, tree_->nodes()[0].total_ns).text())));
}

}  // namespace loopscope::gui

#include "moc_flame_view.cpp"
