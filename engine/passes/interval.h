#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "ir/expr.h"

namespace loopscope {

/// The integers from `low` to `high`, both included.
struct Interval {
  int64_t low;
  int64_t high;
};

/// Bounds integer expressions from what is known of their parts. A bound may be loose, never wrong.
class IntervalAnalysis {
 public:
  Interval Bound(const PrimExpr& expr) const;

  /// Notes that `expr` lies within `interval`.
  void Assume(const PrimExpr& expr, Interval interval);
  /// Notes what follows from `condition` having the value `holds`.
  void AssumeCondition(const PrimExpr& condition, bool holds);

  /// Runs `body`, and then forgets what it assumed.
  template <class Body>
  auto InScope(const Body& body) {
    const size_t outer = facts_.size();
    auto result = body();
    facts_.erase(facts_.begin() + static_cast<std::ptrdiff_t>(outer), facts_.end());
    return result;
  }

 private:
  Interval BoundFromParts(const PrimExpr& expr) const;

  std::vector<std::pair<PrimExpr, Interval>> facts_;
};

}  // namespace loopscope
