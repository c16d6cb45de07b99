#include "report/results/differences.h"

#include <ranges>
#include <set>

#include "analysis/conditions.h"
#include "analysis/reshaped_operators.h"
#include "analysis/statistics.h"
#include "report/from_english.h"
#include "report/names.h"

namespace loopscope::report {
namespace {

// The device comes first.
void AddChangedConditions(const Analysis& before, const Analysis& after, Facts& differences) {
  std::array conditions{ConditionsOf(before), ConditionsOf(after)};
  std::set<std::pair<bool, std::string>> keys;
  for (const auto& side : conditions) {
    for (const auto& [key, value] : side) keys.emplace(key != "device", key);
  }
  for (const auto& [is_minor, key] : keys) {
    const auto text = [&, &name = key](Side side) {
      const std::string& value = conditions[side][name];
      if (name == "steps end with" && !value.empty()) return FromEnglish(value);
      return value.empty() ? Tr("none") : Message(value);
    };
    // The other keys and values come from the file.
    const bool is_our_own = key == "step marker" || key == "steps end with";
    if (text(kBefore) != text(kAfter))
      differences.push_back(
          {is_our_own ? FromEnglish(key) : key, Arrow(text(kBefore), text(kAfter))});
  }
}

void AddChangedShapes(const Comparison& comparison, Facts& differences) {
  constexpr size_t kMostReshaped = 3;
  const std::vector<ReshapedOperator> reshaped = FindReshapedOperators(comparison);
  if (reshaped.empty()) return;
  differences.push_back(
      {Tr("shapes"), Tr("%n operator(s) ran with different shapes", reshaped.size())});
  for (const ReshapedOperator& one : reshaped | std::views::take(kMostReshaped)) {
    if (50 * one.change_ns() >= comparison.mean_ns[kBefore])
      differences.push_back({Tr("%1 on the host, over all shapes").Arg(ShortName(one.name)),
                             Arrow(TimeText(one.ns[kBefore]), TimeText(one.ns[kAfter]))});
  }
}

void AddChangedTokens(std::span<const Comparison> phases, Facts& differences) {
  for (const Comparison& phase : phases) {
    if (const auto [earlier, later] = phase.tokens; earlier && later && earlier != later)
      differences.push_back({&phase == phases.data()
                                 ? Tr("tokens in the median step")
                                 : Tr("tokens in the median %1 step").Arg(phase.phase),
                             Arrow(std::to_string(*earlier), std::to_string(*later))});
  }
}

}  // namespace

Message Arrow(const Message& before, const Message& after) {
  return before == after ? before : Tr("%1 → %2").Arg(before, after);
}

Facts DifferencesOf(const AnalysedRecord& before, const AnalysedRecord& after,
                    std::span<const Comparison> phases) {
  Facts differences = RunDifferences(before.record, after.record);
  const auto& was = before.record.run;
  const auto& is = after.record.run;
  if (!was || !is) {
    AddChangedConditions(before.analysis, after.analysis, differences);
  } else if (was->machine.loopscope_version != is->machine.loopscope_version) {
    differences.push_back(
        {Tr("Loopscope"), Arrow(was->machine.loopscope_version, is->machine.loopscope_version)});
  }
  AddChangedShapes(phases.front(), differences);
  if (before.analysis.shapes().empty() != after.analysis.shapes().empty())
    differences.push_back({Tr("shapes"), Tr("only one has them, so rows are matched by name")});
  AddChangedTokens(phases, differences);
  if (was && is && (was->is_on_runtime() || is->is_on_runtime()))
    differences.push_back({Tr("median step with profiling off"),
                           Arrow(TimeText(SpreadOf(was->unprofiled_wall_ns).median),
                                 TimeText(SpreadOf(is->unprofiled_wall_ns).median))});
  return differences;
}

Table DifferenceTable(const Facts& differences) {
  Table table{.key = "differences",
              .when_empty = Tr("No difference of device, version or settings is recorded."),
              .layout = Table::Layout::kWhole,
              .is_object = true};
  for (const Fact& fact : differences)
    table.Add({{Tr("What differs"), fact.name}, {".", Tr("Before → after"), fact.value}},
              {.key = fact.name.In(English())});
  return table;
}

}  // namespace loopscope::report
