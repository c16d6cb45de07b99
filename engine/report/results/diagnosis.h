#pragma once

#include "attribution/attribution.h"
#include "report/report.h"
#include "report/results/run_facts.h"

// What a run says of why its hot loops are slow.

namespace loopscope::report {

/// The analysis of a loop, with what was measured of it.
class LoopDiagnosis {
 public:
  LoopDiagnosis(const Record& record, const Attribution& times, size_t tree_node);

  /// False for a loop that is not hot.
  explicit operator bool() const { return analysis_ != nullptr; }
  bool is_innermost() const { return analysis_ != nullptr && !analysis_->limit.empty(); }

  /// "6.4 / 4.0": the measured cycles of an iteration, and their lower bound if there is one.
  Message Cycles() const;
  Facts ToFacts() const;
  Fields ToData() const;

 private:
  /// LLVM's figure, unless the loop was measured to be faster.
  std::optional<double> LowerBound() const;
  /// The first cache that holds the working set, from 1; 0 for none.
  std::optional<int> CacheLevel() const;

  const LoopAnalysis* analysis_ = nullptr;
  const Machine* machine_ = nullptr;
  std::optional<double> cycles_;
};

/// For people: "dependence chain".
Message AdviceName(AdviceKind kind);
/// "stride, dependence chain": the kinds of advice on a frame or a loop.
Message AdviceKindsOn(const Record& record, FrameId id);
/// "main, line 9, loop k".
Message PlaceOf(const Advice& advice);
/// "may save about 80% of the time". Empty if that is not known.
Message GainOf(const Advice& advice);

/// For people, the facts of each hot loop that is innermost in the machine code.
void AddDiagnoses(const Record& record, const Attribution& times, Report& report);
/// The key "advice", and a paragraph for each piece. `path` is that of the program.
void AddAdvice(std::span<const Advice> advice, const std::string& path, Report& report);

}  // namespace loopscope::report
