#pragma once

#include <array>

#include "attribution/compare_records.h"
#include "report/report.h"
#include "report/results/differences.h"

namespace loopscope::report {

/// Two records against each other. It refers to neither once it is made.
class CompareReport {
 public:
  CompareReport(const AnalysedRecord& before, const AnalysedRecord& after);

  /// If the steps have phases, it is of the one with most time.
  const Comparison& comparison() const { return phases_.front(); }
  /// That one, and one for each other phase that both sides have.
  const std::vector<Comparison>& phases() const { return phases_; }

  /// Whether that side is a run on a busy machine.
  bool is_disturbed(Side side) const { return is_disturbed_[side]; }
  bool is_disturbed() const { return is_disturbed_[kBefore] || is_disturbed_[kAfter]; }
  /// If not, the times of both sides are facts, but their difference is no change in the program.
  bool is_comparable() const { return comparison().is_comparable() && !is_disturbed(); }

  /// The change in a step's time, and how sure that is.
  Message Verdict() const;
  /// The worst result of any phase that is comparable, if there is one.
  GateResult Gate(double percent) const {
    return is_disturbed() ? GateResult::kNotComparable : GatedPhase(percent).Gate(percent);
  }
  /// Why a limit of `percent` on the growth of a step is not met, or what it could not test.
  Message GateMessage(double percent) const;
  /// Of device, version and settings.
  Table Differences() const { return DifferenceTable(differences_); }
  /// It is empty unless the sides have several phases.
  Table Phases() const;
  Table Split() const;
  /// It is empty unless both sides are runs of models that have layers in common.
  const Table& Layers() const { return layers_; }
  /// The `max_rows` largest changes on the GPU and on the host, and rows that make them add up.
  /// For each of the table's rows, `indices` gets its row of the comparison, if it has one.
  Table Rows(size_t max_rows, std::vector<std::optional<size_t>>* indices = nullptr) const;
  /// Those of one row of the comparison, if the sides have different ones.
  Table KernelsOf(size_t row) const;
  /// All of it.
  Report ToReport(RowLimit limit) const;

 private:
  static Message Word(ChangeVerdict verdict);
  const Comparison& GatedPhase(double percent) const;
  Message GateReason(double percent) const;
  Message StepsVerdict() const;
  Message ProfilersText() const;
  Message LeftOut() const;
  Message Sureness() const;
  Message StallText() const;
  Message UnequalWorkText(const UnequalWork& work) const;
  static Message UnlikeBatchesText(const Comparison& phase);
  bool has_steps() const { return comparison().has_steps[kAfter]; }
  Fields ChangeFields(const Field& name, std::array<double, 2> ns) const;
  Fields RowFields(const ComparedRow& row, bool is_loop) const;
  Message RowsTitle() const;
  Fields Figures(size_t max_rows) const;

  std::vector<Comparison> phases_;
  std::array<std::vector<PhaseStatistics>, 2> phases_of_;
  std::array<bool, 2> is_disturbed_;
  bool has_unlike_profilers_;
  bool has_unprofiled_steps_;
  Message why_no_change_;
  Message doubt_;
  Facts differences_;
  Message advice_;
  Table layers_;
};

}  // namespace loopscope::report
