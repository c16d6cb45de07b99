#pragma once

#include <QCoreApplication>

#include "analysis/critical_path.h"
#include "analysis/gpu_report.h"
#include "reports/sheet.h"

namespace loopscope::gui {

/// What the GPUs did, and why they waited. Rows can be added for one trace after another.
class GpuSheets {
  Q_DECLARE_TR_FUNCTIONS(GpuSheets)

 public:
  GpuSheets();

  /// `name` is left out of all but `devices` if it is the only one.
  void Add(const Analysis& analysis, const GpuReport& report, const QString& name, bool is_only);
  void AddPath(const Analysis& analysis, std::span<const PathPart> parts, const QString& name);
  std::vector<Sheet> All() const { return {devices, idle, gaps, path, delays, copies, graphs}; }

  static QString CauseName(GapCause cause);

  Sheet devices;
  Sheet idle;
  Sheet gaps;
  Sheet path;
  Sheet delays;
  Sheet copies;
  Sheet graphs;

 private:
  void AddGaps(const Analysis& analysis, const GpuReport& report, const QString& name);
  void AddNodes(const Analysis& analysis, const GraphTotals& graph);
};

}  // namespace loopscope::gui
