#pragma once

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ELFObjectFile.h>

#include <map>

#include "native/binary.h"

namespace loopscope::binaries {

/// The functions, bytes and lines of a binary, with those of its separate debug file. Each table is
/// read when it is first needed. One that is damaged counts as missing.
class ObjectFile {
 public:
  ObjectFile(int file, const std::string& path);

  /// From the symbols, or from the procedure linkage table.
  std::optional<native::FunctionBounds> FunctionAt(uint64_t address);
  std::string_view BytesAt(uint64_t address, uint64_t size) const;
  std::string NameOfSlot(uint64_t slot);
  native::InlineStack SourceAt(uint64_t address);

 private:
  struct Elf {
    std::unique_ptr<llvm::MemoryBuffer> bytes;
    std::unique_ptr<llvm::object::ELF64LEObjectFile> object;
  };
  struct Symbol {
    uint64_t begin = 0;
    uint64_t end = 0;
    llvm::StringRef name;
    uint8_t binding = 0;
  };

  static Elf Parse(llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> bytes);
  void FindDebugFile(const std::string& path);
  void AddSymbols(const llvm::object::ELF64LEObjectFile& object, bool are_dynamic);
  void ReadSymbols();
  std::optional<native::FunctionBounds> LinkageStubAt(uint64_t address);

  Elf own_;
  Elf debug_;
  std::vector<Symbol> symbols_;  // In order of address.
  std::optional<std::map<uint64_t, llvm::StringRef>> slots_;
  std::unique_ptr<llvm::DWARFContext> dwarf_;
};

}  // namespace loopscope::binaries
