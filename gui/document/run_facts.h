#pragma once

#include <QCoreApplication>
#include <QList>
#include <QString>

#include "attribution/attribution.h"
#include "record/record.h"

namespace loopscope::gui {

/// What was measured and how, in the words that the window and the command line both use.
class RunFacts {
  Q_DECLARE_TR_FUNCTIONS(RunFacts)

 public:
  struct Fact {
    QString name;
    QString value;
  };

  /// Of its run, or of the files that its trace came from. Empty for a program that has not run.
  static QList<Fact> Of(const Record& record);
  /// What was not the same for two runs, each as "from this to that".
  static QList<Fact> Differences(const Record& before, const Record& after);
  /// The record in one sentence.
  static QString Headline(const Record& record);
  static QString CheckText(const CheckResult& check);
  /// A phrase for each result that differs from the user's file.
  static QStringList UnexpectedResults(const RunInfo& run);
  static QString SamplingText(const Record& record, const RunInfo& run);
  /// Says that a run is disturbed, and why. It is empty for any other record.
  static QString Warning(const Record& record);
  /// Says why two records get no change between them. It is empty unless either is disturbed.
  static QString WhyNoChange(const Record& before, const Record& after);
  /// Says what the times of a range rest on.
  static QString RangeText(const Attribution& times);

 private:
  static QList<Fact> OfTrace(const Trace& trace);
  static QString SizeText(const Trace& trace);
  static QString SpreadText(const std::vector<int64_t>& samples);
  static QString LaunchText(const LaunchCosts::Times& times);
  static QString InputsText(const RunInfo& run);
  static QString LoadText(const MachineLoad& load);
  static QString ResultsText(const RunInfo& run);
  static QList<Fact> Conditions(const Record& record, const RunInfo& run);
};

}  // namespace loopscope::gui
