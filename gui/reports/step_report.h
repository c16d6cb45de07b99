#pragma once

#include <QCoreApplication>

#include "analysis/overview.h"
#include "reports/sheet.h"

namespace loopscope::gui {

/// The overview and the steps, in words and tables.
class StepReport {
  Q_DECLARE_TR_FUNCTIONS(StepReport)

 public:
  /// The producer, the devices and the problems.
  static QString Headline(const Analysis& analysis);
  /// How many steps there are, and how long they take.
  static QString Times(const Analysis& analysis);
  /// In the order of `TimeSplit::parts`.
  static QStringList PartNames();
  static QString StateOf(const TraceStep& step);

  /// It is empty unless the steps are of several phases.
  static Sheet Phases(const Analysis& analysis);
  static Sheet Split(const Analysis& analysis);
  /// The communication that the split counts as compute. It is empty below 2% of a step.
  static QString HiddenCommunication(const Analysis& analysis);
  static Sheet Steps(const Analysis& analysis);
  static Sheet Operators(const Analysis& analysis, const Overview& overview);
  static Sheet Kernels(const Analysis& analysis, const Overview& overview);

  /// What the trace lacks, and how to record it.
  static QStringList Advice(const Analysis& analysis, const Overview& overview);
  static QString WithoutSteps(const Analysis& analysis);
  static QString WithoutGpu(const Trace& trace);
  static QString WithoutShapes(const Trace& trace);
  static QString WithoutMemory(const Trace& trace);

 private:
  static QStringList Devices(const Analysis& analysis);
  static QString PhaseText(const Analysis& analysis);
  static QString Coverage(const Analysis& analysis, const WorkFacts& work);
};

}  // namespace loopscope::gui
