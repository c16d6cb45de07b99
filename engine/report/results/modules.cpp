#include "report/results/modules.h"

#include <numeric>
#include <ranges>

#include "analysis/efficiency/work_classes.h"
#include "analysis/ownership/module_times.h"
#include "report/results/efficiency.h"
#include "report/results/problems.h"
#include "report/results/recording_advice.h"

namespace loopscope::report {
namespace {

int64_t BothPasses(const ModuleTime& time) { return time.forward_ns + time.backward_ns; }

// In the order of a walk, each with its depth.
std::vector<std::pair<int32_t, int>> ModulesInOrder(const Ownership& ownership,
                                                    const ModuleTimes& times) {
  std::vector<std::vector<int32_t>> children(ownership.modules().size() + 1);
  for (int32_t index = 0; index < std::ssize(ownership.modules()); ++index)
    children[ownership.modules()[index].parent + 1].push_back(index);
  std::vector<std::pair<int32_t, int>> order;
  for (std::vector<std::pair<int32_t, int>> pending{{-1, -1}}; !pending.empty();) {
    const auto [module, depth] = pending.back();
    pending.pop_back();
    if (module >= 0) order.emplace_back(module, depth);
    std::vector<int32_t>& own = children[module + 1];
    std::ranges::stable_sort(own, std::greater(),
                             [&](int32_t child) { return BothPasses(times.modules()[child]); });
    for (const int32_t child : own | std::views::reverse) pending.emplace_back(child, depth + 1);
  }
  return order;
}

Table ModuleTable(const Analysis& analysis, const ModuleTimes& times, int64_t total_ns,
                  double least_share) {
  const Ownership& ownership = analysis.ownership();
  const auto unless_zero = [](int64_t ns) {
    return ns > 0 ? Value::Time(ns) : Value(ns).ShownAs({});
  };
  Table table{.key = "modules", .title = Tr("Modules")};
  for (const auto& [index, depth] : ModulesInOrder(ownership, times)) {
    const ModelModule& module = ownership.modules()[index];
    const ModuleTime& time = times.modules()[index];
    const bool is_shown =
        static_cast<double>(BothPasses(time)) >= least_share * static_cast<double>(total_ns);
    table.Add({{"path", Tr("Module"), Value(ownership.PathOf(index)).ShownAs(module.name)},
               {"class", module.class_name},
               {"depth", depth},
               {Tr("Total"), Value::Time(BothPasses(time))},
               {Tr("Share"), Value::Share(BothPasses(time), total_ns)},
               {"forward_ns", Tr("Forward"), Value::Time(time.forward_ns)},
               {"backward_ns", Tr("Backward"), unless_zero(time.backward_ns)},
               {"recomputed_ns", Tr("Of that, recomputed"), unless_zero(time.recomputed_ns)},
               {"calls", Tr("Calls"), time.calls}},
              {{.slices = [&analysis, index = index] { return SlicesOfModule(analysis, index); }},
               depth,
               is_shown ? Audience::kAll : Audience::kPrograms});
  }
  return table;
}

Table UnownedTable(const Analysis& analysis, const ModuleTimes& times, int64_t total_ns) {
  constexpr std::array kKeys{"outside_modules_ns", "unlinked_backward_ns", "accumulation_ns",
                             "communication_ns",   "replayed_ns",          "no_launch_ns"};
  const Messages names{Tr("outside modules (loss, optimizer)"),
                       Tr("backward of other operators"),
                       Tr("accumulating gradients"),
                       Tr("communication"),
                       Tr("replayed from a graph"),
                       Tr("its launch is not recorded")};
  Table table{.key = "unattributed", .title = Tr("Without a module"), .is_object = true};
  for (size_t index = 0; index < kUnownedReasons; ++index) {
    const int64_t ns = times.unowned_ns().at(index);
    table.Add(
        {{Tr("Without a module"), names[index]},
         {".", Tr("Time"), Value::Time(ns)},
         {Tr("Share"), Value::Share(ns, total_ns)}},
        {.target = {.slices =
                        [&analysis, index] {
                          return UnownedSlices(analysis, static_cast<Unowned>(index));
                        }},
         .audience = ns > 0 && !times.modules().empty() ? Audience::kAll : Audience::kPrograms,
         .key = kKeys.at(index)});
  }
  return table;
}

Message PassName(AutogradPass pass) {
  const Messages names{Message(), Tr("backward"), Tr("recomputed in backward"),
                       Tr("accumulating gradients")};
  return names.at(static_cast<size_t>(pass));
}

}  // namespace

Report ModulesReport(const Analysis& analysis, double least_share) {
  const ModuleTimes times(analysis);
  const int64_t unowned_ns = std::reduce(times.unowned_ns().begin(), times.unowned_ns().end());
  int64_t total_ns = unowned_ns;
  for (size_t index = 0; index < times.modules().size(); ++index) {
    if (analysis.ownership().modules()[index].parent < 0)
      total_ns += BothPasses(times.modules()[index]);
  }
  Report report;
  report.Set({{"of", analysis.devices().empty() ? "host" : "gpu"},
              {"total_ns", Value::Time(total_ns)},
              {"unattributed_ns", Value::Time(unowned_ns)},
              {"advice", Table()}});
  report.Say(Doubt(analysis.trace().problems));
  if (times.modules().empty()) {
    report.Say(WithoutModules(analysis.trace()), "advice[]");
  } else {
    report.Say(
        (analysis.devices().empty()
             ? Tr("Modules have %1 of the host's %2. Times are totals over all steps.")
             : Tr("Modules launched %1 of the device's %2. Times are totals over all steps."))
            .Arg(TimeText(total_ns - unowned_ns), TimeText(total_ns)));
  }
  report.Add(ModuleTable(analysis, times, total_ns, least_share));
  report.Add(UnownedTable(analysis, times, total_ns));
  const bool has_unjoined = std::ranges::any_of(analysis.trace().launches.all(), [&](Link link) {
    return analysis.trace().PurposeOf(analysis.OriginOf(link)) == Purpose::kReplaying;
  });
  if (has_unjoined) report.Say(WithoutCapture(analysis), "advice[]");
  return report;
}

Table OwnerTable(const Analysis& analysis, SliceId slice) {
  const Trace& trace = analysis.trace();
  const Ownership& ownership = analysis.ownership();
  Table table{.layout = Table::Layout::kPairs};
  const auto add = [&](const Message& name, const Message& value, SliceId target = kNoSlice) {
    if (!value.empty()) table.Add({{Tr("Field"), name}, {Tr("Value"), value}}, {{target}});
  };
  const auto add_slice = [&](const Message& name, SliceId other) {
    if (other != kNoSlice && other != slice) add(name, trace.Name(other), other);
  };
  SliceId origin = IsHostWork(trace.Kind(slice)) ? slice : kNoSlice;
  if (IsDeviceWork(analysis.Kind(slice))) {
    const ClassifiedWork work = WorkClassifier(analysis).Classify({trace.LaunchOf(slice), slice});
    origin = work.origin;
    add(Tr("Class"), ClassName(work.work_class));
    add_slice(Tr("Operator"), work.caller);
    if (const NamedOperator* named = RowOf(trace.meaning.operators, slice))
      add(Tr("Operator"), trace.strings[named->name]);
    if (work.caller != kNoSlice) {
      const std::string_view in_name = ShapeInName(trace.Name(work.caller));
      add(Tr("Shapes"),
          std::string(in_name.empty() ? SliceArgs(trace).Shape(work.caller) : in_name));
    }
    if (origin != work.launch) add_slice(Tr("Captured as"), origin);
  }
  if (const int32_t module = ownership.ModuleOf(origin); module >= 0)
    add(Tr("Module"), ownership.PathOf(module));
  add(Tr("Part of training"), PassName(ownership.PassOf(origin)));
  const SliceId forward = ownership.ForwardOf(origin);
  add_slice(Tr("Forward operator"), forward);
  if (const std::span<const Link> backward = ownership.backward().From(slice); !backward.empty())
    add_slice(Tr("Backward"), backward[0].to);
  // Backward work belongs to the code that called its forward operator.
  const CallingFrames frames(trace, forward != kNoSlice ? forward : origin);
  add_slice(Tr("Your code"), frames.users);
  add_slice(Tr("Library code"), frames.library);
  return table;
}

}  // namespace loopscope::report
