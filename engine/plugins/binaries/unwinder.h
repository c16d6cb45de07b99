#pragma once

#include <unordered_map>

#include "native/binary.h"

// The macros of elfutils' headers clash with LLVM's names, so only unwinder.cpp includes them.
struct Elf;
struct Dwarf_CFI_s;

namespace loopscope::binaries {

/// What is needed of a binary while its program runs: its build id, its layout and its `.eh_frame`.
/// elfutils reads these without mapping the file, so one that is rewritten meanwhile does no harm.
///
/// Working out the rules of an address takes microseconds. They are kept, so that a frame of a
/// later sample takes a few loads.
class Unwinder {
 public:
  /// One of a DWARF expression.
  struct Operation {
    uint8_t atom = 0;
    uint64_t number = 0;
    uint64_t number2 = 0;
  };
  using Expression = std::vector<Operation>;

  explicit Unwinder(int file);

  const std::string& build_id() const { return build_id_; }
  std::optional<uint64_t> AddressOfOffset(uint64_t file_offset) const;
  native::Binary::Step Unwind(uint64_t address, platform::Registers& registers,
                              const native::StackCopy& stack);
  /// The code that one entry of the tables covers, which is a function or a part split from one.
  std::optional<native::FunctionBounds> FunctionAt(uint64_t address);

 private:
  struct Segment {
    uint64_t file_offset = 0;
    uint64_t size = 0;
    uint64_t address = 0;
  };
  struct Rules {
    Expression frame_address;  // Empty if the tables lack the address.
    std::vector<std::pair<size_t, Expression>> saved;
    bool is_outermost = false;
  };

  Rules FindRules(uint64_t address) const;
  std::vector<std::pair<uint64_t, uint64_t>> ListFunctions() const;

  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  std::unique_ptr<Dwarf_CFI_s, int (*)(Dwarf_CFI_s*)> tables_;
  std::string build_id_;
  std::vector<Segment> segments_;
  std::unordered_map<uint64_t, Rules> rules_;
  std::optional<std::vector<std::pair<uint64_t, uint64_t>>> functions_;
};

}  // namespace loopscope::binaries
