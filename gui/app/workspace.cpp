#include "app/workspace.h"

#include "document/qt_text.h"
#include "explorer/icicle_view.h"
#include "explorer/source_view.h"
#include "graph/graph_view.h"
#include "inspector/facts_view.h"
#include "inspector/inspector_view.h"
#include "listings/cuda_view.h"
#include "listings/listing_view.h"
#include "listings/pass_list.h"
#include "loops/loop_view.h"
#include "marks/marks_view.h"
#include "nodes/backend_view.h"
#include "nodes/profile_view.h"
#include "problems/problems_view.h"
#include "replay/replay_view.h"
#include "roofline/roofline_view.h"
#include "summary/report_view.h"
#include "tensors/tensor_view.h"

namespace loopscope::gui {

using enum Preferences::Layout;

namespace {

// What answers the first question about a document.
const char* FirstView(const Document& document) {
  if (document.record().has_program()) return "loops";
  if (document.can_compare()) return "compare";
  return document.trace().size() > 0 ? "overview" : "summary";
}

}  // namespace

Workspace::Workspace(Document& document, Preferences& preferences)
    : document_(document),
      preferences_(preferences),
      frame_tree_(new FrameTreeView(document)),
      timeline_(new TimelineView(document)) {
  setWindowFlags(Qt::Widget);
  setDockNestingEnabled(true);
  setAnimated(false);
  // Before the views below hear of a record, so that they can ask for a place in its layout.
  connect(&document, &Document::RecordChanged, this, &Workspace::FollowRecord);
  auto* problems = new ProblemsView(document);
  auto* passes = new PassList(document);
  AddDock("frames", tr("Frames"), frame_tree_);
  AddDock("source", tr("Source"), new SourceView(document));
  AddDock("lowered", tr("Lowered IR"),
          new ListingView(document, language::kScript, tr("Lowered IR")));
  AddDock("llvm", tr("LLVM IR"), new ListingView(document, language::kLlvm, tr("LLVM IR")));
  AddDock("assembly", tr("Assembly"),
          new ListingView(document, language::kAssembly, tr("Assembly")));
  AddDock("cuda", tr("CUDA"), new CudaView(document));
  AddDock("passes", tr("Passes"), passes);
  AddDock("builder", tr("Builder"), new ReplayView(document));
  AddDock("loops", tr("Loops"), new LoopView(document));
  AddDock("backends", tr("Backends"), new BackendView(document));
  AddDock("profile", tr("Profile"), new ProfileView(document));
  AddDock("graph", tr("Graph"), new GraphView(document));
  AddDock("icicle", tr("Icicle"), new IcicleView(document));
  AddDock("roofline", tr("Roofline"), new RooflineView(document));
  AddDock("tensors", tr("Tensors"), new TensorView(document));
  AddDock("timeline", tr("Timeline"), timeline_);
  AddDock("table", tr("Table"), new ReportView(document));
  AddAnalyses();
  AddDock("marks", tr("Marks"), new MarksView(document));
  AddDock("problems", tr("Problems"), problems);
  AddDock("inspector", tr("Inspector"), new InspectorView(document));
  AddDock("facts", tr("Facts"), new FactsView(document));
  timeline_->SetWheelZooms(preferences.wheel_zooms());

  connect(
      problems, &ProblemsView::CountChanged, this,
      [this](int count, bool is_urgent) {
        Dock("problems")
            .setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%1)").arg(count));
        const bool was_urgent = std::exchange(has_urgent_problems_, is_urgent);
        if (is_urgent || was_urgent || !document_.is_reloaded())
          Dock(is_urgent ? "problems" : FirstView(document_)).raise();
        ShowWhatIsNew();
      },
      Qt::QueuedConnection);  // A new layout has no tabs to raise until it has been applied.
  connect(passes, &PassList::OpenRequested, this, &Workspace::OpenRequested);
  connect(&document, &Document::PassChosen, this, [this](size_t pass) {
    const std::string& language = document_.passes()[pass].language;
    if (language == language::kCuda || language == language::kPtx) return Show("cuda");
    Show(language == language::kLlvm || language == language::kAssembly ? language : "lowered");
  });
}

void Workspace::AddDock(const char* name, const QString& title, QWidget* view) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(QStringLiteral("%1Dock").arg(ToQt(name)));
  dock->setWidget(view);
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
  frame_tree_->FocusFilter();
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
  const Trace& trace = document_.trace();
  Preferences::Layout layout = trace.tracks.empty() && !trace.tables.empty() ? kTable : kTrace;
  if (document_.record().has_program()) layout = is_side_by_side_ ? kCode : kProgram;
  if (!document_.record().pipeline.empty()) layout = kPipeline;
  if (layout != layout_) {
    RememberLayout();
    layout_ = layout;
    RestoreLayout();
  }
  if (layout == kTrace) {
    Dock("table").setVisible(!trace.tables.empty());
    timeline_->canvas()->setFocus();
  }
  OfferAnalyses();
}

void Workspace::ShowWhatIsNew() {
  const Record& record = document_.record();
  const bool has_profile = !document_.times().profile().nodes.empty();
  const bool had_trials = std::exchange(has_trials_, record.run && !record.run->trials.empty());
  if (record.ahead) Show("cuda");
  if (layout_ != kProgram) return;
  // Until something has run, the timeline is empty.
  const bool was_unmeasured =
      std::exchange(is_unmeasured_, !record.run && !has_profile && document_.is_model());
  if (is_unmeasured_ && !document_.is_reloaded()) Dock("graph").raise();
  if (!is_unmeasured_ && (was_unmeasured || !document_.is_reloaded())) Dock("timeline").raise();
  Dock("profile").setVisible(has_profile);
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
