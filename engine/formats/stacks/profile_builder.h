#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "trace/stack_profile.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// What a unit that a file names measures, and how many of that one unit is.
struct WeightUnit {
  Quantity quantity = Quantity::kCount;
  double scale = 1;

  /// pprof and speedscope have the same words, such as "milliseconds". Any other is a count.
  static WeightUnit Named(std::string_view name);
};

/// Adds up the stacks of a sampled profile, for each of the readers in this folder.
class StackProfileBuilder {
 public:
  explicit StackProfileBuilder(TraceBuilder& builder) : builder_(builder) {}

  CallTree& calls() { return *calls_; }
  /// A weight that is negative or is no number is noted as a problem, and left out.
  void Add(CallId stack, double weight);
  void NoteBadStack(std::string_view detail) { builder_.Note(ProblemKind::kBadStacks, 1, detail); }

  /// Gives the builder's source its stacks, and a table of their functions.
  void Finish(std::string_view producer, Quantity quantity, std::optional<int64_t> samples) &&;

 private:
  TraceBuilder& builder_;
  std::shared_ptr<CallTree> calls_ = std::make_shared<CallTree>();
  std::vector<double> weights_;
};

}  // namespace loopscope::inline formats
