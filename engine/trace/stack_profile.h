#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "trace/call_tree.h"

namespace loopscope::inline trace {

/// What the weight of a stack measures.
enum class Quantity : uint8_t {
  kNanoseconds,
  kBytes,
  kCount,  ///< Of samples, or of something that the file does not name.
};

/// "nanoseconds", "bytes" or "count".
std::string_view ToString(Quantity quantity);

/// Stacks with weights and without times: a sampler's profile, or the memory that is in use.
struct StackProfile {
  struct Function {
    std::string name;
    double self = 0;
    double total = 0;  ///< A recursive function counts once in each stack.
  };

  std::shared_ptr<const CallTree> calls;
  std::vector<double> weights;  ///< For each call, of the stacks that end in it.
  Quantity quantity = Quantity::kCount;
  std::optional<int64_t> samples;  ///< Nothing if the file does not count them.

  double total() const;
  /// How many different stacks have any weight.
  int64_t stacks() const;
  /// For each call, the weight of all the stacks that pass through it.
  std::vector<double> Totals() const;
  /// The one with most weight of its own is first.
  std::vector<Function> Functions() const;
};

}  // namespace loopscope::inline trace
