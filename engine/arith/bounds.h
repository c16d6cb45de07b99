#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "arith/affine_form.h"
#include "ir/stmt.h"

namespace loopscope::arith {

/// The integers from `low` to `high`, both included.
struct Interval {
  int64_t low;
  int64_t high;

  bool Holds(Interval other) const { return low <= other.low && other.high <= high; }
};

/// Every value of an integer type.
Interval RangeOf(DataType type);

/// What is known of the integers at one place in a kernel. A bound may be loose, but is never
/// wrong.
class Bounds {
 public:
  /// Constant bounds. They hold even if the arithmetic in `expr` overflows.
  Interval Bound(const PrimExpr& expr) const;
  /// Nothing if the sum may not fit in 64 bits.
  std::optional<Interval> Bound(const AffineForm& form) const;

  /// Whether `a + gap <= b` is certain. The bounds may be symbolic: inside `for i in range(n)`, it
  /// proves that `i + 1 <= n`.
  bool ProvesAtMost(const PrimExpr& a, const PrimExpr& b, int gap = 0) const;

  /// Notes that `expr` lies within `interval`.
  void Assume(const PrimExpr& expr, Interval interval);
  /// Notes what follows from `condition` having the value `holds`.
  void AssumeCondition(const PrimExpr& condition, bool holds);
  /// Notes the range of the variable that a loop, a thread launch or a let binds.
  void Enter(const Stmt& stmt);

  /// Runs `body`, and then forgets what it assumed.
  template <class Body>
  auto InScope(const Body& body) {
    const size_t intervals = intervals_.size();
    const size_t inequalities = non_negative_.size();
    const size_t data = data_.size();
    auto result = body();
    intervals_.resize(intervals);
    non_negative_.resize(inequalities);
    data_.resize(data);
    return result;
  }

 private:
  Interval BoundFromParts(const PrimExpr& expr) const;
  bool HoldsData(const PrimExpr& expr) const;
  // `b - a - gap`, if it is safe to reason about symbolically.
  std::optional<AffineForm> Slack(const PrimExpr& a, const PrimExpr& b, int gap) const;
  void AssumeAtMost(const PrimExpr& a, const PrimExpr& b, int gap);
  bool ProvesNonNegative(const AffineForm& form, size_t usable, int depth) const;

  std::vector<std::pair<PrimExpr, Interval>> intervals_;
  std::vector<AffineForm> non_negative_;  // Those of outer statements come first.
  std::vector<Var> data_;                 // Variables whose values come from memory.
};

}  // namespace loopscope::arith
