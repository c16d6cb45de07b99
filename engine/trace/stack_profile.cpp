#include "trace/stack_profile.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace loopscope::inline trace {

std::string_view ToString(Quantity quantity) {
  return std::array{"nanoseconds", "bytes", "count"}.at(static_cast<size_t>(quantity));
}

double StackProfile::total() const { return std::accumulate(weights.begin(), weights.end(), 0.0); }

int64_t StackProfile::stacks() const {
  return std::ranges::count_if(weights, [](double weight) { return weight > 0; });
}

std::vector<double> StackProfile::Totals() const {
  std::vector<double> totals = weights;
  for (CallId call = calls->size(); --call > CallTree::kRoot;)
    totals[calls->CallerOf(call)] += totals[call];
  return totals;
}

// A walk of the tree keeps count of the functions that are open, so that only the outermost call of
// a recursion adds to its function's total.
std::vector<StackProfile::Function> StackProfile::Functions() const {
  constexpr CallId kRoot = CallTree::kRoot;
  const std::vector<double> totals = Totals();
  std::vector<CallId> first_callee(calls->size(), kRoot);
  std::vector<CallId> next_sibling(calls->size(), kRoot);
  for (CallId call = 1; call < calls->size(); ++call)
    next_sibling[call] = std::exchange(first_callee[calls->CallerOf(call)], call);

  std::vector<Function> functions(calls->names().size());
  std::vector<int32_t> open(functions.size());
  for (CallId at = first_callee[kRoot]; at != kRoot;) {
    const StringId name = calls->NameIdOf(at);
    functions[name].self += weights[at];
    if (open[name]++ == 0) functions[name].total += totals[at];
    CallId next = first_callee[at];
    for (; next == kRoot && at != kRoot; at = calls->CallerOf(at)) {
      --open[calls->NameIdOf(at)];
      next = next_sibling[at];
    }
    at = next;
  }
  for (StringId name = 0; name < functions.size(); ++name)
    functions[name].name = calls->names()[name];
  std::erase_if(functions, [](const Function& function) { return function.total <= 0; });
  std::ranges::stable_sort(functions, std::greater(),
                           [](const Function& one) { return std::pair(one.self, one.total); });
  return functions;
}

}  // namespace loopscope::inline trace
