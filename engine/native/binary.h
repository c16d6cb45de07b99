#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/process_events.h"

// What the rest of native/ needs to know of machine code and of the files that hold it. The plugin
// in plugins/binaries/ implements this with LLVM and elfutils, which the engine does not link.

namespace loopscope::native {

struct Instruction {
  enum class Flow : uint8_t {
    kNext,
    kCall,
    kBranch,     ///< To `target`, or to the next.
    kJump,       ///< To `target`.
    kTableJump,  ///< To a case of a switch.
    kLeave,      ///< It returns, or jumps to another function through a pointer.
    kTrap,       ///< Also bytes that are no instruction, and a call that never returns.
  };

  uint64_t address = 0;
  uint64_t size = 0;
  Flow flow = Flow::kNext;
  std::optional<uint64_t> target;
  /// The address of the pointer through which it calls or jumps, if that is fixed.
  std::optional<uint64_t> slot;
  bool is_padding = false;
  bool is_pause = false;  ///< It tells the processor that the thread is spinning.
  bool loads = false;
  bool stores = false;
  std::string mnemonic;
  std::string operands;

  uint64_t end() const { return address + size; }
};

/// How fast a core can repeat some instructions, by LLVM MCA. It takes every load to hit the
/// first-level cache and to wait for no store, so a real loop is seldom faster.
struct PipelineBound {
  std::string processor;  ///< As LLVM names its model.
  double cycles = 0;      ///< Of one trip.
  /// What the trip needs of the busiest resource, and the instruction that uses that most. There is
  /// none if it is the number of instructions that can be issued.
  double resource_cycles = 0;
  std::optional<size_t> resource_user;
  /// If a dependence on the trip before takes longer than that, the instruction that it waits for.
  std::optional<size_t> chain;
};

struct FunctionBounds {
  uint64_t begin = 0;
  uint64_t end = 0;
  std::string name;  ///< Demangled, without parameters. Empty if only an unwind table has it.
};

/// A line of source in one function. An inlined instruction has one in each function around it.
struct InlineFrame {
  std::string function;
  std::string file;
  int line = 0;
  int function_line = 0;

  auto operator<=>(const InlineFrame&) const = default;
};
/// Outermost first. Empty without debug information.
using InlineStack = std::vector<InlineFrame>;

struct StackCopy {
  uint64_t address = 0;
  std::string_view bytes;
};

/// An executable or a shared library. Addresses are those of the file, and not of a process.
class Binary {
 public:
  enum class Step : uint8_t { kToCaller, kOutermost, kFailed };

  virtual ~Binary() = default;

  /// Its bytes. Empty if it has none.
  virtual const std::string& build_id() const = 0;
  virtual std::optional<uint64_t> AddressOfOffset(uint64_t file_offset) const = 0;
  /// Changes the registers of the frame that is at `address` into those of its caller.
  virtual Step Unwind(uint64_t address, platform::Registers& registers, const StackCopy& stack) = 0;

  // These map the file, so it must not be written to from the first call on.
  virtual std::optional<FunctionBounds> FunctionAt(uint64_t address) = 0;
  /// Fewer if the section ends first.
  virtual std::string_view BytesAt(uint64_t address, uint64_t size) = 0;
  /// The function that the loader puts into a slot of the offset table, or "".
  virtual std::string NameOfSlot(uint64_t slot) = 0;
  virtual InlineStack SourceAt(uint64_t address) = 0;
};

class BinaryTools {
 public:
  virtual ~BinaryTools() = default;

  /// `file` is a descriptor that must outlast the result. Debug files are looked for beside `path`
  /// and in /usr/lib/debug, and never on a server. A file that is no x86-64 ELF is an input error.
  virtual std::unique_ptr<Binary> Open(int file, const std::string& path) const = 0;
  /// Decodes one instruction after another. The text takes most of the time.
  virtual std::vector<Instruction> Decode(std::string_view bytes, uint64_t address,
                                          bool with_text) const = 0;
  /// For these instructions as the body of a loop, on the processor that this program runs on.
  virtual std::optional<PipelineBound> Simulate(std::string_view /*bytes*/) const {
    return std::nullopt;
  }
};

/// The plugin exports a function of this name and type.
inline constexpr const char* kBinaryToolsSymbol = "loopscope_binary_tools_create";
using CreateBinaryTools = BinaryTools* (*)();

/// Each is for one thread. It is an input error if the plugin is not installed.
std::unique_ptr<BinaryTools> LoadBinaryTools();

}  // namespace loopscope::native
