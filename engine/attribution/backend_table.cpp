#include "attribution/backend_table.h"

#include <map>

#include "analysis/statistics.h"
#include "attribution/frame_times.h"

namespace loopscope::inline attribution {
namespace {

void FindWinner(BackendTable::Row& row) {
  std::vector<size_t> timed;
  for (size_t column = 0; column < row.cells.size(); ++column) {
    if (row.cells[column].has_time()) timed.push_back(column);
  }
  if (timed.size() < 2) return;
  std::ranges::stable_sort(timed, {}, [&](size_t column) { return row.cells[column].ns; });
  const BackendTable::Cell& best = row.cells[timed[0]];
  // The quartiles, since one interruption would decide a mean of five calls.
  const auto noise = [](const BackendTable::Cell& cell) {
    constexpr double kLeast = 0.03;
    std::vector<int64_t> times = cell.trial->call_ns;
    std::ranges::sort(times);
    return std::max(kLeast * cell.ns,
                    static_cast<double>(times[times.size() * 3 / 4] - times[times.size() / 4]));
  };
  row.winner = timed[0];
  row.is_close =
      row.cells[timed[1]].ns - best.ns < std::max(noise(best), noise(row.cells[timed[1]]));
}

}  // namespace

BackendTable::BackendTable(const Record& record) : runtime(record) {
  if (!record.run || record.run->trials.empty()) return;
  is_disturbed = record.run->disturbed;
  versions = record.run->versions;
  if (record.run->runtime) runtime_ns = SpreadOf(record.run->runtime->wall_ns).median;
  std::map<std::pair<FrameId, std::string>, const TrialRecord*> trials;
  for (const TrialRecord& trial : record.run->trials)
    trials[{trial.kernel, trial.backend}] = &trial;
  for (const bool of_libraries : {false, true}) {
    for (const TrialRecord& trial : record.run->trials) {
      if ((trial.call_ns.empty() || !trial.implementation.empty()) == of_libraries &&
          std::ranges::count(backends, trial.backend) == 0)
        backends.push_back(trial.backend);
    }
  }
  totals.resize(backends.size());
  std::vector<CallSite> sites = CallSites(record);
  std::ranges::stable_sort(sites, {}, &CallSite::frame);
  for (const CallSite& site : sites) {
    const FrameRecord* call = record.program.Find(site.frame);
    if (site.is_layout || call == nullptr) continue;
    const DataflowNode* node = site.node;
    Row row{site.frame, node != nullptr ? node->name : call->label, site.kernel, site.backend,
            node != nullptr ? node->caveat : ""};
    for (const std::string& backend : backends) {
      Cell& cell = row.cells.emplace_back(
          trials[{call->callee != kNoFrame ? call->callee : call->id, backend}]);
      if (!cell.has_time()) continue;
      cell.ns = static_cast<double>(SpreadOf(cell.trial->call_ns).median) +
                static_cast<double>(cell.trial->layout_ns);
      row.error = std::max(row.error, cell.trial->error);
      if (backend == site.backend) row.ran_ns = cell.ns;
    }
    const auto own = std::ranges::find_if(row.cells, &Cell::has_time);
    if (own == row.cells.end()) continue;  // It only prepares another kernel's input.
    FindWinner(row);
    if (row.winner && is_disturbed) row.is_close = true;
    const double calls = static_cast<double>(site.count) /
                         static_cast<double>(std::max<size_t>(record.run->wall_ns.size(), 1));
    for (size_t column = 0; column < backends.size(); ++column)
      totals[column] += calls * (row.cells[column].has_time() ? row.cells[column] : *own).ns;
    best_total += calls * (row.winner ? row.cells[*row.winner] : *own).ns;
    error = std::max(error, row.error);
    rows.push_back(std::move(row));
  }
}

}  // namespace loopscope::inline attribution
