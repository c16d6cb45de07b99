#pragma once

#include <QCoreApplication>

#include "analysis/overview.h"

namespace loopscope::gui {

/// Puts the findings of one overview into words. The analysis and the overview must outlast it.
class FindingText {
  Q_DECLARE_TR_FUNCTIONS(FindingText)

 public:
  FindingText(const Analysis& analysis, const Overview& overview);

  /// "1.24 ms a step (12%)".
  QString Cost(const Finding& finding) const;
  /// What happens, with the evidence.
  QString Sentence(const Finding& finding) const;
  /// What to change.
  QString Remedy(const Finding& finding) const;
  /// Why this finding may be larger than it is without the profiler. It is usually empty.
  QString Caveat(const Finding& finding) const;
  /// The last three as one paragraph.
  QString Paragraph(const Finding& finding) const;

  /// Why all conclusions from a trace with these problems may be wrong. It is usually empty.
  static QString Doubt(const std::vector<Problem>& problems);
  /// "the data loader (DataLoader.__next__)", as the end of "more time in ...".
  static QString HabitName(const Habit& habit);
  /// "Forward", "Backward", "Optimizer" or "Data loading".
  static QString PhaseName(Purpose phase);
  static QString OutOfMemory(const QString& device, int64_t bytes, const std::string& owner,
                             std::optional<int64_t> unused_bytes);
  static QString Growth(const QString& device, int64_t bytes, const std::string& keeper);
  /// Why growth of the host's memory may be no leak.
  static QString HostGrowthCaveat();

 private:
  static QString OfRank(const std::string& device, const Finding& finding);
  static QString QueuedWork(const Finding& finding);
  QString OutsideOperators(const Finding& finding) const;
  static QString Straggler(const Finding& finding);
  QString LateHost(const Finding& finding) const;
  QString HostDoing(const Finding& finding) const;
  QString IdleByPhase() const;
  QString SlowSteps(const Finding& finding) const;
  QString CommunicationRemedy(const Finding& finding) const;
  static QString RemedyFor(HostActivity activity);

  const Analysis& analysis_;
  const Overview& overview_;
  QString device_;  // "GPU", "NPU" and so on.
};

}  // namespace loopscope::gui
