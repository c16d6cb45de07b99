#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/efficiency/gpu_peaks.h"
#include "analysis/efficiency/work_classes.h"

namespace loopscope::inline analysis {

/// Where a row stands against its roofs.
struct RooflinePlace {
  enum class Bound : uint8_t { kUnknown, kCompute, kMemory };

  /// The time that its calls would take at the roof. There is none if the roof is not known.
  std::optional<double> roof_ns;
  Bound bound = Bound::kUnknown;
  std::optional<double> peak_flops;
};

/// The calls of one operator with the same inputs, on one model of device.
struct OperatorRow {
  std::string name;
  std::string dims;  ///< As JSON text, or empty.
  std::string dtype;
  OperatorCost cost;  ///< Of a mean call.
  WorkClass work_class = WorkClass::kOther;
  size_t peaks = 0;  ///< An index into `Efficiency::peaks`.
  int64_t calls = 0;
  int64_t ns = 0;
  RooflinePlace place;
  std::vector<SliceId> slices;  ///< Its work.

  std::optional<double> PerSecond(const std::optional<double>& of_a_call) const;
  /// Whether it ran faster than its roof allows, so that its cost or its peak cannot be right for
  /// it. It then has no share and no saving.
  bool exceeds_roof() const { return place.roof_ns > static_cast<double>(ns); }
  std::optional<double> share_of_peak() const;
  std::optional<double> saving_ns() const;
};

/// Work that has no operator: one node of a replayed graph, or else all kernels of one name.
struct KernelRow {
  std::string name;
  WorkClass work_class = WorkClass::kOther;
  std::optional<int64_t> graph;  ///< Graphs count from 0, in order of their first replay.
  std::optional<int64_t> node;   ///< The file's id of the node, or else its place in the graph.
  int64_t ns = 0;
  std::vector<SliceId> slices;
};

/// The time by class of one step or one phase.
struct ClassBreakdown {
  ClassTimes ns{};
  std::vector<SliceId> slices;
};

/// Model FLOPs utilisation, over the analysis's steps. It counts GEMMs, attention and convolutions,
/// and leaves out what is recomputed.
struct FlopsUtilisation {
  double flops = 0;  ///< In an average step, on a mean device.
  /// The time that those FLOPs would take at each one's peak, as a share of the step.
  std::optional<double> share;
  bool exceeds_peak = false;  ///< Then it has no share.
  double coverage = 0;        ///< The share of all work's time that the count covers.
  double uncounted_share =
      0;  ///< The share in those three classes whose FLOPs or peak are not known.
};

/// How near the work in an analysis's range comes to the hardware's peaks.
struct Efficiency {
  std::vector<GpuPeaks> peaks;         ///< One for each model of device. There is at least one.
  std::vector<std::string> models;     ///< Their names in the trace.
  std::vector<OperatorRow> operators;  ///< The largest saving first, and then the longest.
  std::vector<KernelRow> kernels;      ///< The longest first.
  std::array<ClassBreakdown, kWorkClasses> classes;
  std::vector<ClassBreakdown> steps;  ///< One for each of the analysis's marked steps.
  /// The phases of training, by `Purpose`, and those that steps have, by name.
  std::map<Purpose, ClassBreakdown> training_phases;
  std::map<std::string, ClassBreakdown> step_phases;
  FlopsUtilisation utilisation;
  int64_t total_ns = 0;
  int64_t operators_ns = 0;
  int64_t unlaunched_ns = 0;  ///< Of work with neither a launch nor an operator.
  int64_t replayed_ns = 0;
  int64_t replayed_with_operator_ns = 0;
};

Efficiency MeasureEfficiency(const Analysis& analysis, const PeakOverride& given = {});

}  // namespace loopscope::inline analysis
