#include "app/view_table.h"

#include <QCoreApplication>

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

std::optional<bool> HasProfile(const Document& document) {
  return Holds<OpenedModelProfile>(document.record());
}

std::optional<bool> IsTimedModel(const Document& document) {
  const Record& record = document.record();
  return (Holds<OpenedModelProfile>(record) || Holds<OpenedRun>(record)) &&
         std::ranges::count(record.program.frames, FrameKind::kOperator, &FrameRecord::kind) > 0;
}

// For a trace it stays, to say how to record a GPU.
std::optional<bool> RanOnGpu(const Document& document) {
  if (Holds<OpenedTraces>(document.record())) return std::nullopt;
  return !document.trace().launches.all().empty();
}

std::optional<bool> HasRanks(const Document& document) {
  return RankMap(document.trace()).ranks.size() > 1;
}

bool LacksOperators(const Record& record) {
  return Holds<OpenedRecording>(record) && !record.trace.has_traced_work();
}

// A recording has them only if a trace was joined to it.
std::optional<bool> HasOperators(const Document& document) {
  if (!Holds<OpenedRecording>(document.record())) return std::nullopt;
  return !LacksOperators(document.record());
}

std::optional<bool> CanCompare(const Document& document) {
  return document.comparison().can_compare() && !document.comparison().baseline().has_stacks() &&
         !LacksOperators(document.record()) &&
         !LacksOperators(document.comparison().baseline().record());
}

std::optional<bool> HasLoopChanges(const Document& document) {
  return document.comparison().has_two_recordings();
}

std::optional<bool> HasStackChanges(const Document& document) {
  return document.comparison().has_two_profiles();
}

std::optional<bool> HasAdvice(const Document& document) {
  return !document.record().advice().empty();
}

std::optional<bool> HasSchedule(const Document& document) {
  const ScheduleController& schedules = document.schedules();
  return !schedules.edits().empty() || schedules.is_tuning() || schedules.tuning();
}

std::optional<bool> HasTable(const Document& document) { return !document.trace().tables.empty(); }

}  // namespace

struct Views {
  Q_DECLARE_TR_FUNCTIONS(Views)

 public:
  static std::vector<ViewEntry> All();
};

// NOLINTNEXTLINE(readability-function-size): it is one table, with a row for each view.
std::vector<ViewEntry> Views::All() {
  using enum Area;
  constexpr Areas kAnalysis{.program = kResults, .trace = kResults, .recording = kResults};
  constexpr Areas kEverywhere{kResults, kResults, kResults, kResults, kNone, kResults};
  constexpr Areas kWithStacks{kResults, kResults, kResults, kResults,
                              kNone,    kResults, kResults, kResults};
  return {
      {"frames",
       tr("Frames"),
       Make<FrameTreeView>,
       {.program = kTree, .side_by_side = kResults, .recording = kTree}},
      {"source",
       tr("Source"),
       Make<SourcePanel>,
       {.program = kCode, .side_by_side = kCode, .recording = kCode}},
      {"lowered",
       tr("Lowered IR"),
       MakeListing(language::kScript),
       {.program = kCode, .side_by_side = kLowered, .dumps = kLowered}},
      {"llvm",
       tr("LLVM IR"),
       MakeListing(language::kLlvm),
       {.program = kCode, .side_by_side = kLlvm}},
      {"assembly",
       tr("Assembly"),
       MakeListing(language::kAssembly),
       {.program = kCode, .side_by_side = kAssembly, .recording = kAssembly}},
      {"cuda", tr("CUDA"), Make<CudaView>, {.program = kCode, .side_by_side = kLlvm}},
      {"passes",
       tr("Passes"),
       Make<PassList>,
       {.program = kFacts, .side_by_side = kInspector, .dumps = kTree}},
      {"builder", tr("Builder"), Make<ReplayView>, {.program = kCode}},
      {"loops",
       tr("Loops"),
       Make<LoopView>,
       {.program = kResults, .side_by_side = kResults, .recording = kResults}},
      {"operators",
       tr("Operators"),
       Make<OperatorCodeView>,
       {.recording = kResults},
       false,
       HasOperators},
      {"changes",
       tr("Loop Changes"),
       Make<LoopChangesView>,
       {.recording = kResults},
       false,
       HasLoopChanges},
      {"backends", tr("Backends"), Make<BackendView>, {.program = kResults}},
      {"layers", tr("Layers"), Make<LayerView>, {.program = kResults}, false, IsTimedModel},
      {"profile", tr("Profile"), Make<ProfileView>, {.program = kResults}, false, HasProfile},
      {"graph", tr("Graph"), Make<GraphView>, {.program = kTimeline}},
      {"icicle", tr("Icicle"), Make<IcicleView>, {.program = kTimeline, .side_by_side = kResults}},
      {"timeline",
       tr("Timeline"),
       TheTimeline,
       {.program = kTimeline,
        .trace = kTimeline,
        .side_by_side = kResults,
        .recording = kTimeline}},
      {"roofline",
       tr("Roofline"),
       Make<RooflineView>,
       {.program = kTimeline, .side_by_side = kResults}},
      {"schedule",
       tr("Schedule"),
       Make<ScheduleView>,
       {.program = kTimeline, .side_by_side = kResults},
       false,
       HasSchedule},
      {"overview", tr("Overview"), Make<OverviewView>, kAnalysis, true, HasOperators},
      {"summary", tr("Summary"), Make<SummaryPanel>, kEverywhere, true, HasOperators},
      {"gpu", tr("GPU"), Make<GpuView>, kAnalysis, true, RanOnGpu},
      {"flame",
       tr("Flame Graph"),
       Make<FlameView>,
       {.program = kResults,
        .trace = kResults,
        .recording = kResults,
        .stacks = kTimeline,
        .snapshot = kResults},
       true},
      {"memory",
       tr("Memory"),
       Make<MemoryView>,
       {.program = kResults, .trace = kResults, .recording = kResults, .snapshot = kResults},
       true,
       HasOperators},
      {"functions", tr("Functions"), Make<FunctionsView>, {.stacks = kResults}},
      {"stack_changes",
       tr("Stack Changes"),
       Make<StackChangesView>,
       {.stacks = kResults, .snapshot = kResults},
       false,
       HasStackChanges},
      {"ranks", tr("Ranks"), Make<RanksView>, {.trace = kResults}, true, HasRanks},
      {"compare",
       tr("Compare"),
       Make<CompareView>,
       {.program = kResults, .trace = kResults, .table = kResults, .recording = kResults},
       true,
       CanCompare},
      {"efficiency", tr("Efficiency"), Make<EfficiencyView>, {.trace = kResults}, true},
      {"whatif", tr("What If"), Make<WhatIfView>, {.trace = kResults}, true},
      {"modules", tr("Modules"), MakeReport(report::ModulesReportOf), {.trace = kResults}, true},
      {"query", tr("SQL"), Make<QueryView>, {.trace = kResults}},
      {"baseline", tr("Baseline"), MakeBaseline, {.trace = kBaseline}},
      {"table",
       tr("Table"),
       Make<ImportedTableView>,
       {.trace = kResults, .table = kTimeline},
       false,
       HasTable},
      {"marks", tr("Marks"), Make<MarksView>, kAnalysis},
      {"problems", tr("Problems"), Make<ProblemsView>, kWithStacks},
      {"inspector",
       tr("Inspector"),
       Make<InspectorView>,
       {.program = kInspector,
        .trace = kInspector,
        .side_by_side = kInspector,
        .recording = kInspector}},
      {"tensors",
       tr("Tensors"),
       Make<TensorView>,
       {.program = kInspector, .side_by_side = kInspector}},
      {"advice",
       tr("Advice"),
       Make<AdviceView>,
       {.program = kFacts, .side_by_side = kInspector, .recording = kFacts},
       false,
       HasAdvice},
      {"facts",
       tr("Facts"),
       Make<FactsView>,
       {kFacts, kFacts, kFacts, kInspector, kNone, kFacts, kResults, kResults}},
  };
}

std::vector<ViewEntry> ViewTable() { return Views::All(); }

}  // namespace loopscope::gui
