#include "report/results/flame.h"

#include <ranges>

#include "attribution/sampled_paths.h"
#include "report/results/recording_facts.h"
#include "report/results/stacks.h"
#include "report/results/steps.h"

namespace loopscope::report {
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

Report ReportOfTree(const FlameTree& tree, const char* of, const Message& name_title,
                    const Message& headline, double least_share,
                    const std::optional<std::string>& search) {
  const double whole = tree.nodes()[0].total_ns;
  const auto amount = [&](double weight) { return Amount(tree.quantity(), weight); };
  const auto nanos = [&](double weight) {
    return tree.quantity() == Quantity::kNanoseconds ? Value::Time(weight) : nullptr;
  };
  Table table{.key = "nodes"};
  for (const auto& [index, depth] : LargeNodes(tree, least_share * whole)) {
    const FlameTree::Node& node = tree.nodes()[index];
    table.Add({{"id", index},
               {"parent", node.parent > 0 ? Value(node.parent) : nullptr},
               {"total_ns", nanos(node.total_ns)},
               {"total", Tr("Total"), amount(node.total_ns)},
               {Tr("Share"), Value::Share(node.total_ns, whole)},
               {"self_ns", nanos(node.self_ns)},
               {"self", Tr("Self"), amount(node.self_ns)},
               {Tr("Depth"), depth},
               {"name", name_title, Value::Name(tree.NameOf(index))}});
  }
  Report report;
  report.Set({{"of", of},
              {"unit", ToString(tree.quantity())},
              {"total_ns", nanos(whole)},
              {"total", amount(whole)}});
  report.Say(headline);
  report.Add(std::move(table));
  if (search) {
    const double found = tree.TimeUnder(tree.Matching(*search));
    report.Set({{"found_ns", nanos(found)}, {"found", amount(found)}});
    report.Say(Tr("Found: %1 (%2).").Arg(amount(found).text(), Value::Share(found, whole).text()));
  }
  return report;
}

}  // namespace

Report FlameReport(const Analysis& analysis, const FlameOptions& options, double least_share,
                   const std::optional<std::string>& search) {
  return ReportOfTree(FlameTree(analysis, options), options.of_gpu ? "gpu" : "host",
                      options.of_gpu ? Tr("GPU time under") : Tr("Host time under"),
                      StepTimes(analysis), least_share, search);
}

Report SampledFlameReport(const OpenedRecording& opened, const Attribution& times,
                          bool is_bottom_up, double least_share,
                          const std::optional<std::string>& search) {
  return ReportOfTree(FlameTree(SampledPaths(opened, times), is_bottom_up), "samples",
                      Tr("Processor time under"),
                      ChosenSamplesText(opened.trace, *times.recording()), least_share, search);
}

Report StackFlameReport(const StackProfile& profile, bool is_bottom_up, double least_share,
                        const std::optional<std::string>& search) {
  Report report = ReportOfTree(FlameTree(profile, is_bottom_up),
                               profile.quantity == Quantity::kBytes ? "memory" : "samples",
                               Tr("Function"), StacksText(profile), least_share, search);
  report.Set({{"samples", profile.samples}, {"stacks", profile.stacks()}});
  return report;
}

}  // namespace loopscope::report
