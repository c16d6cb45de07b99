#include "profiler/libraries/choose.h"

#include <algorithm>

namespace loopscope::inline profiler {
namespace {

using Chosen = std::map<size_t, const Option*>;

// Generated code has loops to look into, so a library must win by more than the noise.
double Weighed(const Option& option, int64_t nanos) {
  constexpr double kLibraryHandicap = 1.02;
  return static_cast<double>(nanos) * (option.choice ? kLibraryHandicap : 1);
}

double TimeOf(const Executable& executable, const std::map<size_t, Trial>& trials,
              const Chosen& chosen, LayoutTimer& layouts) {
  const Executable placed = UseLibraries(executable, LibraryChoices(chosen));
  std::vector<int> counts(placed.functions.size());
  for (const VMFunction& function : placed.functions) {
    for (const Instruction& call : function.code) ++counts[call.callee.value()];
  }
  double total = 0;
  for (size_t index = 0; index < counts.size(); ++index) {
    const VMFunction& callee = placed.functions[index];
    if (callee.kind == VMFunction::Kind::kLayout && counts[index] > 0) {
      total +=
          counts[index] * static_cast<double>(layouts.Nanos(*callee.library, *callee.primitive));
    } else if (trials.contains(index)) {
      total += counts[index] * Weighed(*chosen.at(index), chosen.at(index)->Median());
    }
  }
  return total;
}

}  // namespace

std::map<size_t, const LibraryChoice*> LibraryChoices(const Chosen& options) {
  std::map<size_t, const LibraryChoice*> choices;
  for (const auto& [index, option] : options) {
    if (const std::optional<LibraryChoice>& choice = option->choice) choices[index] = &*choice;
  }
  return choices;
}

// From two starts, the best if every layout change is paid for and the best if none is, it changes
// one kernel at a time.
Chosen ChooseOptions(const Executable& executable, const std::map<size_t, Trial>& trials,
                     const Allowed& allowed, LayoutTimer& layouts) {
  constexpr int64_t kPatienceNanos = 2'000'000'000;
  Chosen wary;
  Chosen hopeful;
  for (const auto& [index, options] : allowed) {
    wary[index] = std::ranges::min(options, {},
                                   [](const Option* one) { return Weighed(*one, one->Alone()); });
    hopeful[index] = std::ranges::min(options, {}, [](const Option* one) {
      const bool has_blocks = one->choice && !one->choice->kernel.primitive.result.blocks.empty();
      // Blocks are kept only if runs of calls take them, so they get the benefit of the doubt.
      constexpr double kDoubt = 0.9;
      return has_blocks ? kDoubt * static_cast<double>(one->Median()) : Weighed(*one, one->Alone());
    });
  }
  if (wary == hopeful) return wary;

  const int64_t deadline = HostClockNanos() + kPatienceNanos;
  double least = INFINITY;
  Chosen best;
  for (const auto& [start, other] : {std::pair(&wary, &hopeful), std::pair(&hopeful, &wary)}) {
    Chosen chosen = *start;
    double time = TimeOf(executable, trials, chosen, layouts);
    for (const auto& [index, option] : *other) {
      if (option == chosen[index] || HostClockNanos() > deadline) continue;
      const Option* before = std::exchange(chosen[index], option);
      const double changed = TimeOf(executable, trials, chosen, layouts);
      if (changed >= time) chosen[index] = before;
      time = std::min(time, changed);
    }
    if (time < least) std::tie(least, best) = std::pair(time, chosen);
  }
  return best;
}

}  // namespace loopscope::inline profiler
