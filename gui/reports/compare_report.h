#pragma once

#include <QCoreApplication>

#include "attribution/compare_records.h"
#include "document/run_facts.h"
#include "reports/sheet.h"

namespace loopscope::gui {

/// Two records against each other. It refers to neither once it is made.
class CompareReport {
  Q_DECLARE_TR_FUNCTIONS(CompareReport)

 public:
  CompareReport(const AnalysedRecord& before, const AnalysedRecord& after);

  /// If the steps have phases, it is of the one with most time.
  const Comparison& comparison() const { return phases_.front(); }
  /// That one, and one for each other phase that both sides have.
  const std::vector<Comparison>& phases() const { return phases_; }
  /// Of device, version and settings.
  const QList<RunFacts::Fact>& differences() const { return differences_; }

  /// Whether that side is a run on a busy machine.
  bool is_disturbed(Side side) const { return is_disturbed_[side]; }
  bool is_disturbed() const { return is_disturbed_[kBefore] || is_disturbed_[kAfter]; }
  /// If not, the times of both sides are facts, but their difference is no change in the program.
  bool is_comparable() const { return comparison().is_comparable() && !is_disturbed(); }

  /// The change in a step's time, and how sure that is.
  QString Verdict() const;
  /// The worst result of any phase that is comparable, if there is one.
  GateResult Gate(double percent) const {
    return is_disturbed() ? GateResult::kNotComparable : GatedPhase(percent).Gate(percent);
  }
  /// Why a limit of `percent` on the growth of a step is not met, or what it could not test.
  QString GateMessage(double percent) const;
  Sheet Differences() const;
  /// It is empty unless the sides have several phases.
  Sheet Phases() const;
  Sheet Split() const;
  /// The `most_rows` largest changes on the GPU and on the host, and rows that make them add up.
  /// For each of the sheet's rows, `indices` gets its row of the comparison, if it has one.
  Sheet Rows(size_t most_rows, std::vector<std::optional<size_t>>* indices = nullptr) const;
  /// Those of one row of the comparison, if the sides have different ones.
  Sheet KernelsOf(size_t row) const;
  /// All of it, for a ticket.
  QString Markdown(size_t most_rows) const;

  static QString Kernels(const ComparedRow::Half& half);

 private:
  static QString Word(ChangeVerdict verdict);
  const Comparison& GatedPhase(double percent) const;
  QString GateReason(double percent) const;
  QString StepsVerdict() const;
  QString LeftOut() const;
  QString Sureness() const;
  QString StallText() const;
  QString UnequalWorkText(const UnequalWork& work) const;
  static QString UnlikeBatchesText(const Comparison& phase);
  bool has_steps() const { return comparison().has_steps[kAfter]; }
  std::vector<SheetCell> Cells(const SheetCell& name, std::array<double, 2> ns) const;
  std::vector<SheetCell> Cells(const ComparedRow& row, bool is_loop) const;

  std::vector<Comparison> phases_;
  std::array<std::vector<PhaseStatistics>, 2> phases_of_;
  std::array<bool, 2> is_disturbed_;
  QString why_no_change_;
  QString doubt_;
  QList<RunFacts::Fact> differences_;
  QString advice_;
};

}  // namespace loopscope::gui
