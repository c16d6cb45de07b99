#include "app/workspace.h"

#include "charts/analysis_view.h"
#include "document/qt_text.h"
#include "views/efficiency/efficiency_view.h"
#include "views/explorer/frame_tree_view.h"
#include "views/listings/pass_list.h"
#include "views/overview/overview_view.h"
#include "views/problems/problems_view.h"
#include "views/schedule/schedule_view.h"
#include "views/summary/summary_panel.h"
#include "views/timeline/baseline_view.h"

namespace loopscope::gui {
namespace {

Preferences::Layout LayoutFor(const Record& record, bool is_side_by_side) {
  using enum Preferences::Layout;
  const Contents contents = ContentsOf(record);
  if (std::holds_alternative<OpenedDumps>(contents)) return kPipeline;
  if (std::holds_alternative<OpenedRecording>(contents)) return kRecording;
  if (record.trace.is_of_stacks()) return kStacks;
  if (record.trace.is_of_snapshots()) return kSnapshot;
  if (const auto* opened = std::get_if<OpenedTraces>(&contents))
    return opened->trace.tracks.empty() && !opened->trace.tables.empty() ? kTable : kTrace;
  return is_side_by_side ? kCode : kProgram;
}

// What answers the first question about a document.
const char* FirstView(const Document& document) {
  if (Holds<OpenedRecording>(document.record()))
    return document.comparison().has_two_recordings() ? "changes" : "loops";
  if (document.record().has_program()) return "loops";
  if (document.comparison().has_two_profiles()) return "stack_changes";
  if (document.snapshot().has_stacks())
    return document.trace().is_of_stacks() ? "functions" : "memory";
  if (document.comparison().can_compare()) return "compare";
  return document.trace().size() > 0 ? "overview" : "summary";
}

}  // namespace

Workspace::Workspace(Document& document, Preferences& preferences)
    : document_(document), preferences_(preferences), timeline_(new TimelineView(document)) {
  setWindowFlags(Qt::Widget);
  setDockNestingEnabled(true);
  setAnimated(false);
  // Before the other views hear of a record, so that they can ask for a place in its layout.
  connect(&document, &Document::RecordChanged, this, &Workspace::FollowRecord);
  for (const ViewEntry& view : views_) AddDock(view);
  timeline_->SetWheelZooms(preferences.wheel_zooms());
  ConnectViews();
}

// What views ask of the window: a title, a place in front, a dialog or another window.
void Workspace::ConnectViews() {
  connect(
      findChild<ProblemsView*>(), &ProblemsView::CountChanged, this,
      [this](int count, bool is_urgent) {
        Dock("problems")
            .setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
        const bool was_urgent = std::exchange(has_urgent_problems_, is_urgent);
        if (is_urgent || was_urgent || !document_.is_reloaded())
          Dock(is_urgent ? "problems" : FirstView(document_)).raise();
        ShowWhatIsNew();
        if (!document_.record().advice().empty()) {
          Dock("advice").raise();
        } else if (!document_.is_reloaded() && layout_ == Preferences::Layout::kProgram) {
          Dock("facts").raise();
        }
      },
      Qt::QueuedConnection);  // A new layout has no tabs to raise until it has been applied.
  connect(
      &document_.schedules(), &ScheduleController::Changed, this,
      [this] {
        OfferViews();
        if (!Dock("schedule").isHidden()) Dock("schedule").raise();
      },
      Qt::QueuedConnection);
  connect(findChild<ScheduleView*>(), &ScheduleView::ActionRequested, this,
          [this](const QString& name) { window()->findChild<QAction*>(name)->trigger(); });
  connect(findChild<PassList*>(), &PassList::OpenRequested, this, &Workspace::OpenRequested);
  connect(&document_.selection(), &SelectionModel::PassChosen, this, [this](size_t pass) {
    const std::string& language = document_.selection().passes()[pass].language;
    if (language == language::kCuda || language == language::kPtx) return Show("cuda");
    Show(language == language::kLlvm || language == language::kAssembly ? language : "lowered");
  });
  connect(&Dock("baseline"), &QDockWidget::visibilityChanged, findChild<BaselineView*>(),
          &BaselineView::SetOnScreen);
  connect(findChild<OverviewView*>(), &OverviewView::StepsRequested, this,
          &Workspace::StepsRequested);
  connect(&document_.comparison(), &ComparisonModel::Changed, this, &Workspace::FollowBaseline);
  connect(&document_.comparison(), &ComparisonModel::PredictionChanged, this,
          &Workspace::OfferViews);
  connect(findChild<EfficiencyView*>(), &EfficiencyView::CaptureRequested, this,
          &Workspace::CaptureRequested);
  connect(&findChild<SummaryPanel*>()->table(), &SummaryView::ScopeChanged, this,
          [this](const QString& title, bool is_range) {
            Dock("summary").setWindowTitle(title);
            if (is_range) RaiseSummaryOfRange();
          });
}

void Workspace::AddDock(const ViewEntry& view) {
  auto* dock = new QDockWidget(view.title, this);
  dock->setObjectName(QStringLiteral("%1Dock").arg(ToQt(view.name)));
  dock->setWidget(view.make({document_, *timeline_, view.name, view.title}));
  for (AnalysisView* analysis : dock->findChildren<AnalysisView*>())
    connect(dock, &QDockWidget::visibilityChanged, analysis, &AnalysisView::SetOnScreen);
  docks_ << dock;
}

QDockWidget& Workspace::Dock(const std::string& name) const {
  QStringList names;
  for (QDockWidget* dock : docks_) {
    names << dock->objectName().remove(QStringLiteral("Dock"));
    if (names.back() == ToQt(name)) return *dock;
  }
  throw InputError("there is no view '{}'. There are: {}", name,
                   names.join(QStringLiteral(", ")).toStdString());
}

void Workspace::Show(const std::string& name) const {
  Dock(name).show();
  Dock(name).raise();
}

void Workspace::FocusSearch() {
  if (document_.trace().tracks.empty()) {
    if (document_.record().has_program()) FocusFrameFilter();
    return;
  }
  Show("timeline");
  timeline_->FocusSearch();
}

void Workspace::FocusFrameFilter() {
  Show("frames");
  findChild<FrameTreeView*>()->FocusFilter();
}

void Workspace::ToggleDetails() {
  if (!with_details_.isEmpty()) {
    restoreState(std::exchange(with_details_, {}));
    return;
  }
  with_details_ = saveState();
  for (QDockWidget* dock : docks_) dock->setVisible(dock->widget() == timeline_);
  timeline_->canvas()->setFocus();
}

void Workspace::SetSideBySide(bool is_on) {
  is_side_by_side_ = is_on;
  FollowRecord();
  Q_EMIT SideBySideChanged(is_on);
}

void Workspace::FollowRecord() {
  const Preferences::Layout layout = LayoutFor(document_.record(), is_side_by_side_);
  if (layout != layout_) {
    RememberLayout();
    layout_ = layout;
    RestoreLayout();
  }
  if (layout == Preferences::Layout::kTrace) timeline_->canvas()->setFocus();
  OfferViews();
}

void Workspace::OfferViews() {
  if (!with_details_.isEmpty()) return;
  for (const ViewEntry& view : views_) {
    if (view.is_offered == nullptr || AreaOf(view) == Area::kNone) continue;
    const std::optional<bool> is_offered = view.is_offered(document_);
    if (!is_offered) continue;
    // The first view of its area takes the place of one that goes, and not whichever is beside it.
    const bool was_in_front = !Dock(view.name).visibleRegion().isEmpty();
    Dock(view.name).setVisible(*is_offered);
    if (was_in_front && !*is_offered) RaiseFirstOf(AreaOf(view));
  }
  // The baseline's timeline takes its room from the main one.
  const ComparisonModel& comparison = document_.comparison();
  QDockWidget& baseline = Dock("baseline");
  baseline.setWindowTitle(comparison.can_compare() ? tr("Baseline: %1").arg(comparison.title())
                                                   : tr("Baseline"));
  if (comparison.prediction()) baseline.setWindowTitle(tr("Predicted, not measured"));
  const bool has_two = comparison.prediction() || (comparison.can_compare() &&
                                                   comparison.baseline().record().trace.size() > 0);
  if (layout_ != Preferences::Layout::kTrace || has_two != baseline.isHidden()) return;
  baseline.setVisible(has_two);
  const int timelines = height() * 55 / 100;
  const int own = has_two ? timelines * 3 / 5 : timelines;
  resizeDocks({&baseline, &Dock("timeline"), &Dock("overview")},
              {std::max(1, timelines - own), own, height() - timelines}, Qt::Vertical);
}

void Workspace::FollowBaseline() {
  OfferViews();
  if (layout_ == Preferences::Layout::kRecording || document_.snapshot().has_stacks())
    return Show(FirstView(document_));
  if (document_.comparison().can_compare()) Show("compare");
}

// The summary stays behind if the user is looking at another view of the range, or at the marks.
void Workspace::RaiseSummaryOfRange() {
  if (layout_ == Preferences::Layout::kRecording) return;
  const bool is_followed =
      std::ranges::any_of(std::array{"gpu", "flame", "memory"}, [this](const char* name) {
        const auto* view = qobject_cast<AnalysisView*>(Dock(name).widget());
        return view != nullptr && view->is_on_screen();
      });
  const bool shows_loops_of_range =
      document_.selection().loop_times().is_of_range() && !Dock("loops").visibleRegion().isEmpty();
  if (!is_followed && !shows_loops_of_range && !Dock("marks").widget()->hasFocus())
    Dock("summary").raise();
}

void Workspace::ShowWhatIsNew() {
  const Record& record = document_.record();
  const bool has_profile = Holds<OpenedModelProfile>(record);
  const bool had_trials = std::exchange(has_trials_, record.run && !record.run->trials.empty());
  if (Holds<OpenedCompilation>(record)) Show("cuda");
  if (Holds<OpenedRecording>(record) && !has_urgent_problems_) Dock(FirstView(document_)).raise();
  if (layout_ != Preferences::Layout::kProgram) return;
  // Until something has run, the timeline is empty.
  const bool was_unmeasured =
      std::exchange(is_unmeasured_, !record.run && !has_profile && document_.runs().is_model());
  if (is_unmeasured_ && !document_.is_reloaded()) Dock("graph").raise();
  if (!is_unmeasured_ && (was_unmeasured || !document_.is_reloaded())) Dock("timeline").raise();

  if (has_urgent_problems_ && !has_profile) return;
  if (has_profile) Show("profile");
  if (has_trials_ && !(had_trials && document_.is_reloaded())) Show("backends");
}

void Workspace::RememberLayout() {
  preferences_.SetDocks(layout_, with_details_.isEmpty() ? saveState() : with_details_);
}

void Workspace::RestoreLayout() {
  ResetLayout();
  restoreState(preferences_.docks(layout_));
}

}  // namespace loopscope::gui

#include "moc_workspace.cpp"
