#include "arith/count_runs.h"

#include <fmt/ranges.h>
#include <isl/ilp.h>
#include <isl/val.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arith/integer_sets.h"
#include "ir/make_expr.h"

namespace loopscope::arith {
namespace {

// For each loop, the first of the loops that constraints tie it to.
std::vector<size_t> GroupLoops(const Runs& runs) {
  std::vector<size_t> groups(runs.loops.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (const Constraint& constraint : runs.constraints) {
    for (const size_t loop : constraint.loops) {
      const size_t low = std::min(groups[loop], groups[constraint.loops[0]]);
      const size_t high = std::max(groups[loop], groups[constraint.loops[0]]);
      std::ranges::replace(groups, high, low);
    }
  }
  return groups;
}

// Takes an integer from isl. Anything else, such as an error, is infinite.
double TakeNumber(isl_val* value) {
  const double number = isl_val_is_int(value) == isl_bool_true ? isl_val_get_d(value) : HUGE_VAL;
  isl_val_free(value);
  return number;
}

Count CountPoints(const std::vector<std::string>& variables, const std::string& condition) {
  const IslQuery query;
  const IslSet set = query.Read(fmt::format("[{}] : {}", fmt::join(variables, ", "), condition));
  if (isl_set_is_empty(set.get()) == isl_bool_true) return {};
  double box = 1;
  for (int i = 0; i < std::ssize(variables); ++i) {
    const double low = TakeNumber(isl_set_dim_min_val(isl_set_copy(set.get()), i));
    const double high = TakeNumber(isl_set_dim_max_val(isl_set_copy(set.get()), i));
    box *= std::isinf(low) ? low : high - low + 1;
  }
  const double points = std::isinf(box) ? box : TakeNumber(isl_set_count_val(set.get()));
  return std::isinf(points) ? Count{0, box} : Count{points, points};
}

}  // namespace

// isl counts by visiting every row of a set, so loops that have nothing to do with each other are
// counted apart, and a plain loop does not go to isl at all.
Count CountRuns(const Context& context, const SizeBindings& sizes) {
  IslQuery query;
  const Runs runs(query, context, 0, "i", sizes);
  const std::vector<size_t> groups = GroupLoops(runs);
  const auto is_in = [&](size_t group, const Constraint& constraint) {
    return constraint.loops.empty() ? group == groups.size() : groups[constraint.loops[0]] == group;
  };
  Count total{runs.has_dropped ? 0.0 : 1.0, 1};
  if (std::ranges::any_of(context.path, [](const Stmt& stmt) { return stmt.As<WhileNode>(); }))
    total.most = HUGE_VAL;
  for (size_t group = 0; group <= groups.size(); ++group) {
    std::vector<std::string> variables;
    for (size_t loop = 0; loop < groups.size(); ++loop) {
      if (groups[loop] == group) variables.push_back(runs.variables[loop]);
    }
    std::vector<std::string> conditions{"true"};
    for (const Constraint& constraint : runs.constraints) {
      if (is_in(group, constraint)) conditions.push_back(constraint.text);
    }
    if (variables.empty() && conditions.size() == 1) continue;
    const auto* loop = variables.size() == 1 ? Stmt(runs.loops[group]).As<ForNode>() : nullptr;
    const std::optional<int64_t> trips =
        loop != nullptr && conditions.size() == 3 ? ConstantInt(loop->TripCount()) : std::nullopt;
    const auto plain = static_cast<double>(std::max<int64_t>(trips.value_or(0), 0));
    const Count count =
        trips && loop->step == 1
            ? Count{plain, plain}
            : CountPoints(variables, fmt::format("{}", fmt::join(conditions, " and ")));
    if (count.most == 0) return {};
    total = {total.least * count.least, total.most * count.most};
  }
  return total;
}

}  // namespace loopscope::arith
