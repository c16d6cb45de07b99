#include "analysis/phase_comparison.h"

#include <memory>

namespace loopscope::inline analysis {
namespace {

std::vector<std::string> CommonPhases(const Analysis& before, const Analysis& after) {
  std::vector<std::pair<int64_t, std::string>> by_time;
  for (const PhaseStatistics& phase : before.phases()) {
    const auto like = std::ranges::find(after.phases(), phase.name, &PhaseStatistics::name);
    if (like == after.phases().end()) continue;
    by_time.emplace_back(phase.steps.count * phase.steps.mean.total_ns() +
                             like->steps.count * like->steps.mean.total_ns(),
                         phase.name);
  }
  std::ranges::sort(by_time, std::greater());
  std::vector<std::string> names;
  names.reserve(by_time.size());
  for (auto& [ns, name] : by_time) names.push_back(std::move(name));
  return names;
}

// Null if the analysis is of that phase already.
std::unique_ptr<Analysis> AnalysePhase(const Analysis& analysis, const std::string& phase) {
  if (analysis.phase() == phase) return nullptr;
  StepChoice choice = analysis.choice();
  choice.phase = phase;
  return std::make_unique<Analysis>(analysis.trace(), choice);
}

}  // namespace

std::vector<Comparison> CompareEachPhase(
    const Analysis& before, const Analysis& after,
    const std::function<Comparison(const Analysis& before, const Analysis& after)>& compare) {
  std::vector<std::string> phases = CommonPhases(before, after);
  if (!after.choice().phase.empty())
    std::erase_if(phases, [&](const std::string& phase) { return phase != after.phase(); });
  std::vector<Comparison> comparisons;
  for (const std::string& phase : phases) {
    const std::unique_ptr<Analysis> own_before = AnalysePhase(before, phase);
    const std::unique_ptr<Analysis> own_after = AnalysePhase(after, phase);
    comparisons.push_back(
        compare(own_before ? *own_before : before, own_after ? *own_after : after));
    comparisons.back().phase = phase;
  }
  std::ranges::stable_partition(comparisons, &Comparison::is_comparable);
  if (!comparisons.empty()) return comparisons;
  comparisons.push_back(compare(before, after));
  // Steps of a single phase may well be the same as steps that the other side does not label.
  comparisons.back().has_unlike_phases = before.phases().size() + after.phases().size() > 1;
  return comparisons;
}

}  // namespace loopscope::inline analysis
