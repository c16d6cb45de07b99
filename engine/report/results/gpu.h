#pragma once

#include "analysis/critical_path.h"
#include "analysis/gpu_report.h"
#include "report/report.h"

namespace loopscope::report {

/// What the GPUs did, and why they waited. Devices can be added for one trace after another.
///
/// People get one table of each kind, with the rows of all devices. Programs get each device's rows
/// inside its own row of `devices`.
struct GpuTables {
  /// A row for each gap, with its cause.
  static Table Gaps(const Analysis& analysis, std::span<const GpuGap> gaps, const Field& device);

  GpuTables();

  /// `name` is left out of all but `devices` if it is the only one.
  void Add(const Analysis& analysis, const GpuReport& gpu, const std::string& name, bool is_only);
  void AddPath(const Analysis& analysis, std::span<const PathPart> parts, const std::string& step);
  /// Adds every device of a trace in its range, and the critical path of each rank's median step.
  void AddAll(const Analysis& analysis, size_t max_gaps, bool has_peers);

  /// `doubt` comes first.
  Report ToReport(const Message& doubt) const;

  Table devices;
  Table idle;
  Table gaps;
  Table path;
  Table delays;
  Table copies;
  Table graphs;
  Table path_totals;  ///< One row for each path, for programs.
};

}  // namespace loopscope::report
