#include "app/commands/command_set.h"
#include "document/qt_text.h"
#include "query/examples.h"
#include "views/efficiency/efficiency_view.h"
#include "views/flame/flame_view.h"
#include "views/query/query_view.h"
#include "views/summary/summary_panel.h"
#include "views/whatif/whatif_view.h"

namespace loopscope::gui {
namespace {

QString OptionalText(const Arguments& given, const char* name) {
  return given.Has(name) ? ToQt(given.Text(name)) : QString();
}

void ChooseSteps(Document& document, const Arguments& given) {
  StepChoice choice{OptionalText(given, "name").toStdString()};
  if (given.Has("warm_up"))
    choice.warm_up = given.Integer("warm_up", 0, std::numeric_limits<int>::max());
  choice.phase = OptionalText(given, "phase").toStdString();
  if (const QString pattern = OptionalText(given, "communication"); !pattern.isEmpty())
    choice.communication = {pattern.toStdString()};
  document.SetStepChoice(choice);
}

void ShowEfficiency(Workspace& workspace, const Arguments& given) {
  const auto peak = [&](const char* name) {
    return given.Has(name) ? std::optional(given.Number(name, 0.001, 999'999)) : std::nullopt;
  };
  workspace.findChild<EfficiencyView*>()->SetPeaks({peak("peak_tflops"), peak("peak_gbps")});
  workspace.Show("efficiency");
}

void AskWhatIf(Workspace& workspace, const Arguments& given) {
  using enum WhatIf::Subject;
  const double factor = given.Has("factor") ? given.Number("factor", 0, 1000) : 0;
  std::vector<WhatIf> changes;
  for (const auto& [key, subject] :
       {std::pair("name", kName), {"class", kClass}, {"module", kModule}}) {
    if (given.Has(key)) changes.push_back({subject, given.Text(key), factor});
  }
  if (given.Flag("no_launch_overhead", false)) changes.push_back({kLaunchOverhead});
  if (given.Flag("hide_communication", false)) changes.push_back({kCommunication});
  workspace.findChild<WhatIfView*>()->SetChanges(std::move(changes));
  workspace.Show("whatif");
}

void AskQuery(Workspace& workspace, const Arguments& given) {
  const std::string sql =
      given.Has("example") ? query::ExampleCalled(given.Text("example")).sql : given.Text("sql");
  workspace.findChild<QueryView*>()->Run(ToQt(sql));
  workspace.Show("query");
}

}  // namespace

void AddAnalysisCommands(MainWindow& window, Commands& commands) {
  Document& document = window.document();
  Workspace& workspace = window.workspace();
  const auto needs_times = [&document] {
    return document.snapshot().has_times() ? nullptr : "a trace or a run";
  };
  const auto needs_stacks = [&document] {
    return document.snapshot().has_stacks() ? nullptr : NeedsTracks(document)();
  };
  const auto needs_gpu = [&document] {
    return std::ranges::any_of(document.trace().slices.flags,
                               [](auto flags) { return (flags & slice_flag::kOnDevice) != 0; })
               ? nullptr
               : "work on a GPU";
  };
  const auto compare = [&](const Arguments& given) {
    document.comparison().CompareWith(given.Texts("file"));
  };
  const auto flame = [&](const Arguments& given) {
    workspace.findChild<FlameView*>()->SetOptions(
        given.Flag("host", false), given.Flag("bottom_up", false), given.Flag("by_module", false),
        OptionalText(given, "search"));
    workspace.Show("flame");
  };
  const auto summary = [&](const Arguments& given) {
    const size_t by =
        given.Has("by") ? given.Choice("by", {"name", "category", "shape", "operator"}) : 0;
    workspace.findChild<SummaryPanel*>()->SetOptions(static_cast<GroupBy>(by),
                                                     OptionalText(given, "filter"));
    workspace.Show("summary");
  };
  commands.Add("steps", {{"name", "warm_up", "phase", "communication"},
                         [&](const Arguments& given) { ChooseSteps(document, given); },
                         NeedsIdle(document, "a timeline",
                                   [&] { return !document.trace().tracks.empty(); })});
  commands.Add("longest_gap",
               {{}, [&](const Arguments&) { document.selection().FollowLongestGap(); }, needs_gpu});
  commands.Add("critical_path", {{"on"},
                                 [&](const Arguments& given) {
                                   document.selection().ShowCriticalPath(given.Flag(
                                       "on", document.selection().critical_path() == nullptr));
                                 },
                                 needs_gpu});
  commands.Add("compare_with", {{"file"}, compare, needs_times});
  commands.Add("flame", {{"host", "bottom_up", "by_module", "search"}, flame, needs_stacks});
  commands.Add("efficiency", {{"peak_tflops", "peak_gbps"},
                              [&](const Arguments& given) { ShowEfficiency(workspace, given); },
                              NeedsTracks(document)});
  commands.Add("whatif",
               {{"name", "class", "module", "factor", "no_launch_overhead", "hide_communication"},
                [&](const Arguments& given) { AskWhatIf(workspace, given); },
                NeedsTracks(document)});
  commands.Add("query", {{"sql", "example"},
                         [&](const Arguments& given) { AskQuery(workspace, given); },
                         NeedsTracks(document)});
  commands.Add("summary", {{"by", "filter"}, summary, needs_times});
}

}  // namespace loopscope::gui
