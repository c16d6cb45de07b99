#include "app/view_table.h"

#include <QCoreApplication>

#include "app/view_offers.h"
#include "charts/report_view.h"
#include "report/results/modules.h"
#include "views/compare/compare_view.h"
#include "views/efficiency/efficiency_view.h"
#include "views/explorer/frame_tree_view.h"
#include "views/explorer/icicle_view.h"
#include "views/explorer/source_panel.h"
#include "views/flame/flame_view.h"
#include "views/gpu/gpu_view.h"
#include "views/graph/graph_view.h"
#include "views/inspector/facts_view.h"
#include "views/inspector/inspector_view.h"
#include "views/listings/cuda_view.h"
#include "views/listings/listing_view.h"
#include "views/listings/pass_list.h"
#include "views/loops/loop_view.h"
#include "views/marks/marks_view.h"
#include "views/memory/memory_view.h"
#include "views/nodes/backend_view.h"
#include "views/nodes/layer_view.h"
#include "views/nodes/profile_view.h"
#include "views/overview/overview_view.h"
#include "views/problems/problems_view.h"
#include "views/query/query_view.h"
#include "views/ranks/ranks_view.h"
#include "views/recording/recording_views.h"
#include "views/replay/replay_view.h"
#include "views/roofline/roofline_view.h"
#include "views/schedule/advice_view.h"
#include "views/schedule/schedule_view.h"
#include "views/stacks/stack_views.h"
#include "views/summary/imported_table_view.h"
#include "views/summary/summary_panel.h"
#include "views/tensors/tensor_view.h"
#include "views/timeline/baseline_view.h"
#include "views/whatif/whatif_view.h"

namespace loopscope::gui {
namespace {

template <class View>
QWidget* Make(const ViewContext& context) {
  return new View(context.document);
}

auto MakeListing(std::string_view language) {
  return [language](const ViewContext& context) {
    return new ListingView(context.document, language, context.title);
  };
}

auto MakeReport(report::Report (*make_report)(const Analysis&)) {
  return [make_report](const ViewContext& context) {
    return new ReportView(context.document, context.name, context.title, make_report);
  };
}

QWidget* TheTimeline(const ViewContext& context) { return &context.timeline; }

QWidget* MakeBaseline(const ViewContext& context) {
  return new BaselineView(context.document, context.timeline);
}

}  // namespace

struct Views {
  Q_DECLARE_TR_FUNCTIONS(Views)

 public:
  static std::vector<ViewEntry> All();
};

std::vector<ViewEntry> Views::All() {
  using namespace offer;
  return {
      {"frames", tr("Frames"), Make<FrameTreeView>, HasProgram},
      {"source", tr("Source"), Make<SourcePanel>, HasProgram},
      {"lowered", tr("Lowered IR"), MakeListing(language::kScript), HasLoweredIr},
      {"llvm", tr("LLVM IR"), MakeListing(language::kLlvm), HasLlvmIr},
      {"assembly", tr("Assembly"), MakeListing(language::kAssembly), HasAssembly},
      {"cuda", tr("CUDA"), Make<CudaView>, HasCuda},
      {"passes", tr("Passes"), Make<PassList>, HasLoweredIr},
      {"builder", tr("Builder"), Make<ReplayView>, HasBuilderEvents},
      {"loops", tr("Loops"), Make<LoopView>, HasLoopTimes},
      {"operators", tr("Operators"), Make<OperatorCodeView>, HasRecordedOperators},
      {"changes", tr("Loop Changes"), Make<LoopChangesView>, HasLoopChanges},
      {"backends", tr("Backends"), Make<BackendView>, HasTrials},
      {"layers", tr("Layers"), Make<LayerView>, IsTimedModel},
      {"profile", tr("Profile"), Make<ProfileView>, HasProfile},
      {"graph", tr("Graph"), Make<GraphView>, HasDataflow},
      {"icicle", tr("Icicle"), Make<IcicleView>, HasProgram},
      {"timeline", tr("Timeline"), TheTimeline, HasTimeline},
      {"roofline", tr("Roofline"), Make<RooflineView>, HasRoofline},
      {"schedule", tr("Schedule"), Make<ScheduleView>, HasSchedule},
      {"overview", tr("Overview"), Make<OverviewView>, HasWork, true},
      {"summary", tr("Summary"), Make<SummaryPanel>, HasTotals, true},
      {"gpu", tr("GPU"), Make<GpuView>, HasGpu, true},
      {"flame", tr("Flame Graph"), Make<FlameView>, HasStacks, true},
      {"memory", tr("Memory"), Make<MemoryView>, HasMemory, true},
      {"functions", tr("Functions"), Make<FunctionsView>, HasSampledStacks},
      {"stack_changes", tr("Stack Changes"), Make<StackChangesView>, HasStackChanges},
      {"ranks", tr("Ranks"), Make<RanksView>, HasRanks, true},
      {"compare", tr("Compare"), Make<CompareView>, CanCompare, true},
      {"efficiency", tr("Efficiency"), Make<EfficiencyView>, HasClassifiedWork, true},
      {"whatif", tr("What If"), Make<WhatIfView>, HasWork, true},
      {"modules", tr("Modules"), MakeReport(report::ModulesReportOf), HasModules, true},
      {"query", tr("SQL"), Make<QueryView>, HasWork},
      {"baseline", tr("Baseline"), MakeBaseline, HasSecondTimeline},
      {"table", tr("Table"), Make<ImportedTableView>, HasTable},
      {"marks", tr("Marks"), Make<MarksView>, HasMarks},
      {"problems", tr("Problems"), Make<ProblemsView>, IsOpen},
      {"inspector", tr("Inspector"), Make<InspectorView>, HasSelection},
      {"tensors", tr("Tensors"), Make<TensorView>, HasSelectedTensors},
      {"advice", tr("Advice"), Make<AdviceView>, HasAdvice},
      {"facts", tr("Facts"), Make<FactsView>, HasFacts},
  };
}

std::vector<ViewEntry> ViewTable() { return Views::All(); }

}  // namespace loopscope::gui
