#include <ranges>
#include "analysis/flame_tree.h"
#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "reports/step_report.h"

namespace loopscope::gui {
namespace {

// In the order of a walk, each with its depth.
std::vector<std::pair<int32_t, int>> LargeNodes(const FlameTree& tree, double least_ns) {
  std::vector<std::pair<int32_t, int>> nodes;
  for (std::vector<std::pair<int32_t, int>> pending{{0, -1}}; !pending.empty();) {
    const auto [node, depth] = pending.back();
    pending.pop_back();
    if (node > 0) nodes.emplace_back(node, depth);
    for (const int32_t child : tree.nodes()[node].children | std::views::reverse) {
      if (tree.nodes()[child].total_ns >= least_ns) pending.emplace_back(child, depth + 1);
    }
  }
  return nodes;
}

}  // namespace

int FlameCommand(Usage& usage) {
  usage.AddOption("bottom-up",
                  Cli::tr("Starts from where the time is spent, and goes out to the callers."));
  usage.AddOption("host", Cli::tr("Divides the host's time. Default: the GPU's, if there is one."));
  usage.AddOption("search", Cli::tr("Gives the time under names that contain TEXT."), "TEXT");
  usage.AddOption("least", Cli::tr("Leaves out what has less. Default: 1, or 0 with --json."),
                  "PERCENT");
  AnalysisUsage command(usage, std::nullopt);
  const double least = usage.Percent("least").value_or(command.wants_json() ? 0 : 1) / 100;
  Json result;
  command.ForAll([&](const Analysis& analysis) {
    const bool of_gpu = !usage.Has("host") && !analysis.devices().empty();
    const FlameTree tree(analysis, {of_gpu, usage.Has("bottom-up")});
    const double whole = tree.nodes()[0].total_ns;
    result = {{"of", of_gpu ? "gpu" : "host"},
              {"total_ns", std::llround(whole)},
              {"nodes", Json::array()}};
    Sheet sheet{{},
                {Cli::tr("Total"), Cli::tr("Share"), Cli::tr("Self"), Cli::tr("Depth"),
                 of_gpu ? Cli::tr("GPU time under") : Cli::tr("Host time under")}};
    for (const auto& [index, depth] : LargeNodes(tree, least * whole)) {
      const FlameTree::Node& node = tree.nodes()[index];
      result["nodes"].push_back({{"id", index},
                                 {"parent", node.parent > 0 ? Json(node.parent) : Json()},
                                 {"name", tree.NameOf(index)},
                                 {"total_ns", std::llround(node.total_ns)},
                                 {"self_ns", std::llround(node.self_ns)}});
      sheet.Add({SheetCell::Time(node.total_ns), SheetCell::Share(node.total_ns, whole),
                 SheetCell::Time(node.self_ns), SheetCell::Count(int64_t{depth}),
                 SheetCell::Name(tree.NameOf(index))});
    }
    command.Print(StepReport::Times(analysis));
    command.Print(sheet);
    if (!usage.Has("search")) return;
    const double found = tree.TimeUnder(tree.Matching(usage.Text("search").toStdString()));
    result["found_ns"] = std::llround(found);
    command.Print(
        Cli::tr("Found: %1 (%2).").arg(DurationText(found), SheetCell::Share(found, whole).text));
  });
  return command.Finish(result);
}

}  // namespace loopscope::gui
