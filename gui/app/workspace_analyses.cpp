// The docks of the analyses, and when each is offered.

#include "app/workspace.h"
#include "compare/compare_view.h"
#include "flame/flame_view.h"
#include "gpu/gpu_view.h"
#include "memory_use/memory_view.h"
#include "overview/overview_view.h"
#include "ranks/ranks_view.h"
#include "summary/summary_panel.h"
#include "timeline/baseline_view.h"

namespace loopscope::gui {

void Workspace::AddAnalyses() {
  auto* overview = new OverviewView(document_);
  auto* summary = new SummaryPanel(document_);
  auto* baseline = new BaselineView(document_, *timeline_);
  AddDock("overview", tr("Overview"), overview);
  AddDock("summary", tr("Summary"), summary);
  AddDock("gpu", tr("GPU"), new GpuView(document_));
  AddDock("flame", tr("Flame Graph"), new FlameView(document_));
  AddDock("memory", tr("Memory"), new MemoryView(document_));
  AddDock("ranks", tr("Ranks"), new RanksView(document_));
  AddDock("compare", tr("Compare"), new CompareView(document_));
  AddDock("baseline", tr("Baseline"), baseline);
  for (QDockWidget* dock : docks_) {
    for (AnalysisView* view : dock->findChildren<AnalysisView*>())
      connect(dock, &QDockWidget::visibilityChanged, view, &AnalysisView::SetOnScreen);
  }
  connect(&Dock("baseline"), &QDockWidget::visibilityChanged, baseline, &BaselineView::SetOnScreen);
  connect(overview, &OverviewView::StepsRequested, this, &Workspace::StepsRequested);
  connect(&document_, &Document::BaselineChanged, this, &Workspace::FollowBaseline);
  connect(&summary->table(), &SummaryView::ScopeChanged, this,
          [this](const QString& title, bool is_range) {
            Dock("summary").setWindowTitle(title);
            // These follow the range themselves.
            const bool is_followed =
                std::ranges::any_of(std::array{"gpu", "flame", "memory"}, [this](const char* name) {
                  return static_cast<AnalysisView*>(Dock(name).widget())->is_on_screen();
                });
            const bool shows_loops_of_range =
                document_.loop_times().is_of_range() && !Dock("loops").visibleRegion().isEmpty();
            if (is_range && !is_followed && !shows_loops_of_range &&
                !Dock("marks").widget()->hasFocus())
              Dock("summary").raise();
          });
}

void Workspace::OfferAnalyses() {
  const bool is_trace = layout_ == Preferences::Layout::kTrace;
  const Trace& trace = document_.trace();
  if (!with_details_.isEmpty()) return;
  if (layout_ == Preferences::Layout::kProgram)
    Dock("gpu").setVisible(!trace.launches.all().empty());
  if (is_trace) Dock("ranks").setVisible(RankMap(trace).ranks.size() > 1);
  if (is_trace || layout_ == Preferences::Layout::kProgram ||
      layout_ == Preferences::Layout::kTable)
    Dock("compare").setVisible(document_.can_compare());
  Dock("baseline")
      .setWindowTitle(document_.can_compare() ? tr("Baseline: %1").arg(document_.baseline_title())
                                              : tr("Baseline"));
  const bool has_two =
      is_trace && document_.can_compare() && document_.baseline().record->trace.size() > 0;
  if (!is_trace || has_two != Dock("baseline").isHidden()) return;
  Dock("baseline").setVisible(has_two);
  const int timelines = height() * 55 / 100;
  const int own = has_two ? timelines * 3 / 5 : timelines;
  resizeDocks({&Dock("baseline"), &Dock("timeline"), &Dock("overview")},
              {std::max(1, timelines - own), own, height() - timelines}, Qt::Vertical);
}

void Workspace::FollowBaseline() {
  OfferAnalyses();
  if (document_.can_compare()) Show("compare");
}

}  // namespace loopscope::gui
