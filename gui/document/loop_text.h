#pragma once

#include <QCoreApplication>
#include <QString>

#include "attribution/changes.h"

namespace loopscope::gui {

/// The figures of a frame or a loop, in the words that the window and the command line both use.
/// Each is empty where there is no such figure.
class LoopText {
  Q_DECLARE_TR_FUNCTIONS(LoopText)

 public:
  LoopText(const Attribution& times, size_t tree_node);

  /// Where no sample fell, these give an upper bound or the loop's fate, never a zero.
  QString Total() const;
  QString Share() const;
  QString Self() const;
  /// The 95% confidence interval of the share: "±1.2".
  QString Margin() const;
  QString Trips() const;
  QString PerIteration() const;
  QString Vectors() const;
  QString Flops() const;
  QString Bytes() const;
  QString Rate() const;
  QString Fate() const;
  QString Parallel() const;
  /// The fate and the parallel times.
  QString Notes() const;

  /// "−38%", or "≈ +1%" within the noise.
  static QString Short(const std::optional<Change>& change);
  static QString Long(const Change& change);

 private:
  bool IsRemoved() const;
  /// A rate from a handful of samples could be off by any factor.
  bool HasRates() const { return time_.source == TreeNodeTime::Source::kTimed || time_.samples >= 10; }
  bool LacksSamples() const { return time_.source == TreeNodeTime::Source::kSampled && time_.ns == 0; }

  const Attribution& times_;
  const TreeNodeTime& time_;
  const LoopTime* loop_;
};

}  // namespace loopscope::gui
