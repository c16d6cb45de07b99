#include "analysis/kernel_metrics.h"

#include <re2/re2.h>

#include <algorithm>

namespace loopscope::inline analysis {
namespace {

std::string ComparableKernelName(std::string name) {
  static const RE2 kNoise(
      R"(^void |(?:\(anonymous namespace\)|<?unnamed>|\w+)::|\((?:unsigned )?(?:int|bool|long|char|short)\)|\.kd$)");
  static const RE2 kSuffix(R"(\b(\d+)[uUlL]+\b)");
  static const RE2 kTrue(R"(\btrue\b)");
  static const RE2 kFalse(R"(\bfalse\b)");
  // The parameters go first, since `(int)` may be those or a cast.
  int depth = 0;
  for (size_t at = name.size(); name.ends_with(')') && at-- > 0;) {
    depth += name[at] == ')' ? 1 : (name[at] == '(' ? -1 : 0);
    if (depth > 0) continue;
    name.resize(at);
    break;
  }
  RE2::GlobalReplace(&name, kNoise, "");
  RE2::GlobalReplace(&name, kSuffix, R"(\1)");
  RE2::GlobalReplace(&name, kTrue, "1");
  RE2::GlobalReplace(&name, kFalse, "0");
  std::erase(name, ' ');
  return name;
}

// From "(8, 1, 1)" or "[8,1,1]".
std::string ComparableGrid(std::string grid) {
  std::erase_if(grid, [](char c) { return c != ',' && (c < '0' || c > '9'); });
  return grid;
}

}  // namespace

KernelMetrics::KernelMetrics(const Trace& trace) : trace_(trace) {
  for (const Table& table : trace.tables) {
    if (table.holds != Table::Holds::kLaunches) continue;
    for (const Table::Row& row : table.rows) {
      Launches& launches =
          by_name_.try_emplace(ComparableKernelName(row.name), &table).first->second;
      if (launches.table == &table) launches.rows.push_back(&row);
    }
  }
  for (auto& [name, launches] : by_name_)
    std::ranges::stable_sort(launches.rows, {}, &Table::Row::total_ns);
}

KernelMetrics::Launches KernelMetrics::Find(const std::string& name,
                                            const std::string& grid) const {
  const std::string key = ComparableKernelName(name);
  auto named = by_name_.find(key);
  // A table may leave out template arguments. Only the grid then tells the instances apart.
  const bool is_whole_name = named != by_name_.end();
  if (!is_whole_name) named = by_name_.find(key.substr(0, key.find('<')));
  if (named == by_name_.end()) return {};
  Launches alike = named->second;
  std::erase_if(alike.rows, [&](const Table::Row* row) {
    return grid.empty() || ComparableGrid(row->shape) != grid;
  });
  alike.has_same_grid = !alike.rows.empty();
  return alike.has_same_grid || !is_whole_name ? alike : named->second;
}

const KernelMetrics::Launches& KernelMetrics::Of(SliceId kernel) {
  const std::string full_name = args_.Value(kernel, "demangledName");
  const auto [known, is_new] =
      found_.try_emplace({full_name.empty() ? trace_.Name(kernel) : full_name,
                          ComparableGrid(args_.Value(kernel, "grid"))});
  if (is_new) known->second = Find(known->first.first, known->first.second);
  return known->second;
}

}  // namespace loopscope::inline analysis
