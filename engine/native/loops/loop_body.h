#pragma once

#include <functional>

#include "native/loops/machine_function.h"

namespace loopscope::native {

/// What one trip of an innermost machine loop does, and how fast the core could do it.
struct LoopBody {
  /// `function` must have been decoded, with its text, from `bytes`. `callee` names the function
  /// that the instruction with an index calls.
  LoopBody(const MachineFunction& function, int loop, std::string_view bytes,
           const BinaryTools& tools, const std::function<std::string(size_t)>& callee);

  /// "a chain of dependent vaddss", or the like. Empty without a bound.
  std::string Limit() const;

  std::vector<size_t> members;  ///< The indices of its instructions.
  bool branches = false;
  int vector_bits = 0;
  int scalar_operations = 0;  ///< On floating-point numbers.
  int vector_operations = 0;
  double operation_bits = 0;  ///< The widths of both kinds, added up.
  int gathers = 0;            ///< Scatters count too.
  int lane_loads = 0;         ///< Those that fill one lane of a vector.
  std::map<std::string, int> divisions;
  int spills = 0;  ///< Vector registers that are stored to the stack.
  int reloads = 0;
  int fixed_stores = 0;  ///< To other addresses that are the same on every trip.
  std::set<std::string> calls;
  /// How many bytes its addresses move on each trip, where that is a constant other than zero.
  std::set<int64_t> advances;

  /// For the shortest way through it. There is none for a loop with calls.
  std::optional<PipelineBound> bound;
  std::string bounding_mnemonic;  ///< Of the chain, or else of the busiest resource's main user.
  double cycles_without_divisions = 0;
  double cycles_without_spills = 0;
};

/// The loops of a function that have none inside, or only cold ones, such as the fallback for
/// arguments that overlap. `own_time` is that of each loop outside the loops within it.
std::vector<int> InnermostLoops(const LoopNest& nest, const std::map<int, double>& own_time);

/// Whether it is one of the C library's maths functions for a single number.
bool IsScalarMaths(std::string_view function);

}  // namespace loopscope::native
