#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope {

/// An index into the pairs below.
enum Side : uint8_t { kBefore, kAfter };
inline constexpr std::array kSides{kBefore, kAfter};

/// One kind of call on both sides. Its times are self times, in an average step.
struct ComparedRow {
  struct Half {
    double ns = 0;
    double calls = 0;
    std::string name;
    FrameId frame = kNoFrame;
    std::vector<std::string> kernels;  ///< That it launched, or is made of; most time first.
  };

  std::string shape;
  bool is_on_gpu = false;
  /// Then it is named after an operator, and holds the kernels of it that only one side has.
  bool has_other_kernels = false;
  std::array<Half, 2> sides;
  std::optional<bool> is_significant;  ///< Nothing if there are too few steps to tell.
  std::vector<ComparedRow> loops;      ///< Of one of our own kernels. They divide its time.

  const std::string& name() const { return sides[sides[kAfter].calls > 0 ? kAfter : kBefore].name; }
  double change_ns() const { return sides[kAfter].ns - sides[kBefore].ns; }
};

struct Comparison {
  std::array<StepStatistics, 2> steps;
  std::optional<bool> is_significant;  ///< Of the change in the steps' time.
  std::vector<ComparedRow> rows;       ///< Largest change first.
  /// A mean step less its rows: time outside every slice, less work that ran at the same time.
  std::array<double, 2> remainder_ns{};
  std::array<std::vector<int32_t>, 2> row_of_slice;  ///< Or -1.

  /// Of the median step, as a fraction.
  double change() const;
  std::vector<SliceId> SlicesOf(size_t row, Side side) const;
};

/// For two runs of our own: what a frame of either side is known by on both, or nothing.
using FrameMatcher = std::function<std::optional<size_t>(Side, FrameId)>;

Comparison CompareTraces(const Analysis& before, const Analysis& after,
                         const FrameMatcher& match_frame = nullptr);

}  // namespace loopscope
