#pragma once

#include <map>
#include <set>

#include "native/loops/loop_nest.h"

namespace loopscope::native {

/// Whether a function is a short one that a spinning thread calls to pass a moment.
bool OnlyPauses(std::span<const Instruction> code);

/// What the functions of one binary do for those that call them.
class Callees {
 public:
  struct Callee {
    std::string name;  ///< Empty if it has no symbol, or is called through a pointer.
    bool never_returns = false;
    bool only_waits = false;  ///< It pauses or yields for a moment, as a spinning thread does.
  };

  /// Nothing is known without a binary.
  Callees(const BinaryTools& tools, Binary* binary) : tools_(tools), binary_(binary) {}

  const Callee& Of(const Instruction& call);

 private:
  const BinaryTools& tools_;
  Binary* binary_;
  std::map<uint64_t, Callee> known_;
};

/// One function's code, with its loops as the compiler left them.
struct MachineFunction {
  /// It marks the calls that never return, since the code after one would seem to follow it.
  MachineFunction(std::vector<Instruction> instructions, Callees& callees);

  int LoopOf(size_t instruction) const { return nest.innermost[graph.BlockOf(instruction)]; }

  std::vector<Instruction> code;
  FlowGraph graph;
  LoopNest nest;
};

/// What a loop does outside the loops within it. The function must have been decoded with its text.
struct LoopContent {
  LoopContent(const MachineFunction& function, int loop, Callees& callees);

  /// "add fma store expf": the same for a vector body and its remainder, and after a rebuild.
  std::string Operations() const;

  std::map<std::string, int> mnemonics;
  std::set<std::string> arithmetic;  ///< On floating-point numbers, without widths and forms.
  std::set<std::string> calls;
  int instructions = 0;
  int operations = 0;  ///< Of that arithmetic.
  int loads = 0;
  int stores = 0;
  int vector_bits = 0;
  bool pauses = false;
};

}  // namespace loopscope::native
