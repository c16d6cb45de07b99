#pragma once

#include <array>
#include <functional>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// A time for each `WorkClass`.
using ClassTimes = std::array<int64_t, kWorkClasses>;

/// As in JSON: "gemm", "attention" and so on.
const char* ClassKey(WorkClass work_class);

/// A piece of device work, or in a trace without a device, an operator's own time.
struct ClassifiedWork {
  SliceId slice = kNoSlice;
  SliceId launch = kNoSlice;  ///< Without a device, it is `slice`.
  SliceId origin = kNoSlice;  ///< As `Analysis::OriginOf` gives it.
  /// The operator that it counts for: the outermost around the origin that has a formula, so that
  /// nested operators count once, and otherwise the innermost. It may be `kNoSlice`.
  SliceId caller = kNoSlice;
  int64_t ns = 0;
  size_t device = 0;
  WorkClass work_class = WorkClass::kOther;
  bool uses_tf32 = false;
};

/// Decides the operator and the class of work. Names are looked up once, so keep one for many
/// questions, on one thread.
class WorkClassifier {
 public:
  explicit WorkClassifier(const Analysis& analysis);

  /// `work` is from the launch, which may be `kNoSlice`, to the work.
  ClassifiedWork Classify(Link work);
  OperatorType TypeOfOperator(SliceId slice);
  /// Visits all work, one device after another, in order of time.
  void ForEach(const std::function<void(const ClassifiedWork&)>& visit);

 private:
  SliceId CallerOf(SliceId origin);
  KernelType TypeOfKernel(SliceId slice);

  const Analysis& analysis_;
  const Trace& trace_;
  std::vector<std::optional<KernelType>> kernels_;  // By name.
  std::vector<std::optional<OperatorType>> operators_;
  // If not, operators on the host are classed by the words that kernels have in their names.
  bool knows_operators_ = false;
};

}  // namespace loopscope::inline analysis
