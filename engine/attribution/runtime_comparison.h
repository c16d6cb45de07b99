#pragma once

#include <map>

#include "record/record.h"

namespace loopscope::inline attribution {

/// A run on Loopscope's kernels beside ONNX Runtime's times for the same model.
///
/// The two fuse a model in different ways. So its nodes are put in the smallest groups that both
/// engines keep whole, and the groups are compared.
struct RuntimeComparison {
  struct Group {
    std::vector<FrameId> calls;  ///< Loopscope's, the costliest first.
    double own_ns = 0;           ///< Of all those, in a median step.
    double runtime_ns = 0;
    std::vector<std::string> runtime_ops;
    /// Loopscope takes over twice the time, and the difference is over 1% of its step.
    bool is_slow = false;
  };

  /// Empty unless the run has both.
  explicit RuntimeComparison(const Record& record);

  /// Null if ONNX Runtime has no node for that call's work.
  const Group* GroupOf(FrameId call) const;

  std::vector<Group> groups;
  std::map<FrameId, size_t> by_call;
};

}  // namespace loopscope::inline attribution
