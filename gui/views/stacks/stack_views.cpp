#include "views/stacks/stack_views.h"

#include "analysis/stack_profiles.h"
#include "report/results/stacks.h"

namespace loopscope::gui {
namespace {

constexpr report::RowLimit kStackRows{1000, 1000};

report::Report FunctionsOf(const Analysis& analysis) {
  if (analysis.trace().is_of_stacks())
    return report::FunctionsReport(StacksOf(analysis.trace()), kStackRows);
  report::Report hint;
  hint.Say(report::Tr("Open sampled stacks: a folded, speedscope or pprof file."));
  return hint;
}

}  // namespace

FunctionsView::FunctionsView(Document& document)
    : ReportView(document, "functions", tr("Functions"), FunctionsOf) {}

StackChangesView::StackChangesView(Document& document)
    : ReportView(document, "stack_changes", tr("Stack Changes"), nullptr) {
  connect(&document.comparison(), &ComparisonModel::Changed, this, &StackChangesView::Discard);
}

Question StackChangesView::MakeQuestion() {
  return [this, before = document().comparison().baseline(),
          has_two = document().comparison().has_two_profiles()](
             const AnalysedRecord& after) -> std::function<void()> {
    if (!has_two)
      return HintAnswer(tr("Compare two memory snapshots, or two files of sampled stacks."));
    return [this, report = report::StackChangesReport(StacksOf(before.record().trace),
                                                      StacksOf(after.record.trace), kStackRows)] {
      Show(report);
    };
  };
}

}  // namespace loopscope::gui

#include "moc_stack_views.cpp"
