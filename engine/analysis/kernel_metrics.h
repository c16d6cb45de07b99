#pragma once

#include <map>
#include <string>
#include <vector>

#include "trace/slice_args.h"
#include "trace/trace.h"

namespace loopscope::inline analysis {

/// Joins the kernels of a timeline with the tables of launches that were opened beside it.
///
/// Two profilers spell one kernel differently, so names are matched without their namespaces,
/// parameters, casts and spaces. The same kernel on another grid does other work, so launches on
/// the same grid are preferred.
class KernelMetrics {
 public:
  struct Launches {
    const Table* table = nullptr;
    std::vector<const Table::Row*> rows;  ///< In order of duration. There may be none.
    bool has_same_grid = false;

    /// The one that stands for them all.
    const Table::Row& median() const { return *rows[(rows.size() - 1) / 2]; }
  };

  explicit KernelMetrics(const Trace& trace);

  bool empty() const { return by_name_.empty(); }
  /// Keep one of these for a run of calls, on one thread.
  const Launches& Of(SliceId kernel);

 private:
  Launches Find(const std::string& name, const std::string& grid) const;

  const Trace& trace_;
  SliceArgs args_{trace_};
  std::map<std::string, Launches> by_name_;
  std::map<std::pair<std::string, std::string>, Launches> found_;  // By name and grid.
};

}  // namespace loopscope::inline analysis
