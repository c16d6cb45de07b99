#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/module.h"
#include "object/packed_value.h"

namespace loopscope::inline backend {
class Accelerator;
class Library;
}  // namespace loopscope::inline backend

namespace loopscope::inline vm {

/// An instruction's argument in one word: the kind in the top 8 bits, and a signed value in the
/// other 56. An integer too large for that goes in the constant pool.
class Operand {
 public:
  enum class Kind : uint8_t { kRegister, kImmediate, kConstant, kFunction };

  static constexpr int64_t kMaxValue = (int64_t{1} << 55) - 1;
  /// As a destination, this register discards the result; as an argument it is None.
  static constexpr int64_t kVoidRegister = -1;
  /// As an argument, this register is the VM itself.
  static constexpr int64_t kVmRegister = -2;

  constexpr Operand(Kind kind, int64_t value)
      : word_(static_cast<uint64_t>(kind) << 56 | static_cast<uint64_t>(value) << 8 >> 8) {}
  static constexpr Operand Register(int64_t index) { return {Kind::kRegister, index}; }

  constexpr Kind kind() const { return static_cast<Kind>(word_ >> 56); }
  constexpr int64_t value() const { return static_cast<int64_t>(word_ << 8) >> 8; }

  /// One that holds a value.
  constexpr bool is_register() const { return kind() == Kind::kRegister && value() >= 0; }

  friend constexpr auto operator<=>(Operand, Operand) = default;

 private:
  uint64_t word_;
};

/// Allocation, shape checks and tuples are all calls to builtins, so four opcodes are enough.
enum class Opcode : uint8_t {
  kCall,  ///< destination = callee(args...)
  kRet,   ///< Returns args[0].
  kGoto,  ///< Jumps by `offset`.
  kIf,    ///< Goes on if args[0] is true, else jumps by `offset`.
};

struct Instruction {
  Opcode opcode = Opcode::kCall;
  int64_t destination = Operand::kVoidRegister;
  Operand callee{Operand::Kind::kFunction, 0};
  std::vector<Operand> args;
  int64_t offset = 0;
  Origin origin;
  std::vector<Operand> primitive_args;  ///< The operands of the callee's `primitive`.
};

struct VMFunction {
  enum class Kind : uint8_t {
    kBuiltin,
    kBytecode,
    kKernel,
    kLibrary,  ///< Stands in for `kernel`.
    kLayout,   ///< Rearranges a tensor for one that does.
    kCopy,     ///< Between the host and `device`.
    kWait,     ///< For `device`.
  };

  std::string name;
  Kind kind = Kind::kBuiltin;
  PrimFunc kernel;  ///< For `kKernel`, `kLibrary` and `kLayout`.
  bool writes_only_last_argument = false;
  bool prepares_weights = false;
  /// What a library does; or for a kernel, what one could do instead.
  std::shared_ptr<const Primitive> primitive;
  Library* library = nullptr;
  Accelerator* device = nullptr;  ///< If its work is queued there.
  /// For kBytecode. The arguments arrive in the first registers.
  size_t param_count = 0;
  size_t register_count = 0;
  std::vector<Instruction> code;
};

/// A program for the VM, before any backend has compiled its kernels. Function 0 is its entry.
struct Executable {
  std::vector<VMFunction> functions;
  std::vector<RetValue> constants;
  int64_t packing_sites = 0;
};

}  // namespace loopscope::inline vm
