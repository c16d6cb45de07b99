#pragma once

#include "attribution/changes.h"
#include "report/message.h"

namespace loopscope::report {

/// The figures of a frame or a loop, in words. Each is empty where there is no such figure.
class LoopText {
 public:
  LoopText(const Attribution& times, size_t tree_node);

  /// Where no sample fell, these give an upper bound or the loop's fate, never a zero.
  Message Total() const;
  Message Share() const;
  Message Self() const;
  /// The 95% confidence interval of the share: "±1.2".
  Message Margin() const;
  Message Trips() const;
  Message PerIteration() const;
  Message Vectors() const;
  Message Flops() const;
  Message Bytes() const;
  Message Rate() const;
  Message Fate() const;
  Message Parallel() const;
  /// The fate and the parallel times.
  Message Notes() const;

  /// "−38%", or "≈ +1%" within the noise.
  static Message Short(const std::optional<Change>& change);
  static Message Long(const Change& change);

 private:
  bool IsRemoved() const;
  /// A rate from a handful of samples could be off by any factor.
  bool HasRates() const {
    return time_.source == TreeNodeTime::Source::kTimed || time_.samples >= 10;
  }
  bool LacksSamples() const {
    return time_.source == TreeNodeTime::Source::kSampled && time_.ns == 0;
  }

  const Attribution& times_;
  const TreeNodeTime& time_;
  const LoopTime* loop_;
  bool is_recorded_loop_ = false;
};

}  // namespace loopscope::report
