#include "plugins/binaries/unwinder.h"

#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <gelf.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "platform/byte_cursor.h"
#include "support/error.h"

namespace loopscope::binaries {
namespace {

// It has the operations that compilers write into unwind tables: for ordinary frames, for those
// that realign the stack, and for the procedure linkage table.
class ExpressionMachine {
 public:
  ExpressionMachine(const platform::Registers& registers, const native::StackCopy& stack)
      : registers_(registers), stack_(stack) {}

  std::optional<uint64_t> Evaluate(const Unwinder::Expression& expression) {
    values_.clear();
    for (const Unwinder::Operation& operation : expression) {
      const std::optional<uint64_t> result = Apply(operation);
      if (!result) return std::nullopt;
      values_.push_back(*result);
    }
    return values_.empty() ? std::nullopt : std::optional(values_.back());
  }

  // The expression gives where the value is, unless its last operation says otherwise.
  std::optional<uint64_t> SavedValue(const Unwinder::Expression& expression) {
    const std::optional<uint64_t> result = Evaluate(expression);
    const uint8_t last = expression.back().atom;
    return !result || last == DW_OP_stack_value || last == DW_OP_regx ? result : Load(*result);
  }

  uint64_t frame_address = 0;

 private:
  std::optional<uint64_t> Load(uint64_t address) const {
    platform::ByteCursor words(stack_.bytes);
    words.Skip(address - stack_.address);
    const uint64_t word = words.U64();
    return words.is_whole() ? std::optional(word) : std::nullopt;
  }

  std::optional<uint64_t> Register(uint64_t number, uint64_t offset) const {
    return number < registers_.size() ? std::optional(registers_[number] + offset) : std::nullopt;
  }

  std::optional<uint64_t> Apply(const Unwinder::Operation& operation) {
    const uint8_t code = operation.atom;
    if (code == DW_OP_call_frame_cfa) return frame_address;
    if (code == DW_OP_bregx) return Register(operation.number, operation.number2);
    if (code == DW_OP_regx) return Register(operation.number, 0);
    if (code >= DW_OP_breg0 && code <= DW_OP_breg31)
      return Register(code - DW_OP_breg0, operation.number);
    if (code >= DW_OP_lit0 && code <= DW_OP_lit31) return code - DW_OP_lit0;
    if (code >= DW_OP_const1u && code <= DW_OP_consts) return operation.number;
    if (values_.empty()) return std::nullopt;
    const uint64_t top = values_.pop_back_val();
    if (code == DW_OP_stack_value) return top;
    if (code == DW_OP_plus_uconst) return top + operation.number;
    if (code == DW_OP_deref) return Load(top);
    if (values_.empty()) return std::nullopt;
    const uint64_t below = values_.pop_back_val();
    if (code == DW_OP_drop) return below;
    if (code == DW_OP_plus) return below + top;
    if (code == DW_OP_minus) return below - top;
    if (code == DW_OP_and) return below & top;
    if (code == DW_OP_ge) return below >= top ? 1 : 0;
    if (code == DW_OP_shl && top < 64) return below << top;
    return std::nullopt;
  }

  const platform::Registers& registers_;
  const native::StackCopy& stack_;
  llvm::SmallVector<uint64_t, 8> values_;
};

Elf_Data* UnwindSectionOf(Elf* elf, GElf_Shdr& header) {
  size_t names = 0;
  if (elf_getshdrstrndx(elf, &names) != 0) return nullptr;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type == SHT_NOBITS) continue;
    const char* name = elf_strptr(elf, names, header.sh_name);
    if (name != nullptr && name == std::string_view(".eh_frame"))
      return elf_rawdata(section, nullptr);
  }
  return nullptr;
}

Unwinder::Expression CopyOf(const Dwarf_Op* operations, size_t count) {
  Unwinder::Expression expression(count);
  for (size_t index = 0; index < count; ++index)
    expression[index] = {operations[index].atom, operations[index].number,
                         operations[index].number2};
  return expression;
}

}  // namespace

Unwinder::Unwinder(int file) : elf_(nullptr, elf_end), tables_(nullptr, dwarf_cfi_end) {
  elf_version(EV_CURRENT);
  elf_.reset(elf_begin(file, ELF_C_READ, nullptr));
  GElf_Ehdr header;
  if (gelf_getehdr(elf_.get(), &header) == nullptr) throw InputError("it is not an ELF file");
  if (header.e_machine != EM_X86_64 || gelf_getclass(elf_.get()) != ELFCLASS64)
    throw InputError("its code is not for x86-64");
  const void* id = nullptr;
  if (const ssize_t size = dwelf_elf_gnu_build_id(elf_.get(), &id); size > 0)
    build_id_.assign(static_cast<const char*>(id), size);
  GElf_Phdr segment;
  for (int index = 0; gelf_getphdr(elf_.get(), index, &segment) != nullptr; ++index) {
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0)
      segments_.push_back({segment.p_offset, segment.p_filesz, segment.p_vaddr});
  }
  tables_.reset(dwarf_getcfi_elf(elf_.get()));
}

std::optional<uint64_t> Unwinder::AddressOfOffset(uint64_t file_offset) const {
  for (const Segment& segment : segments_) {
    if (file_offset - segment.file_offset < segment.size)
      return segment.address + (file_offset - segment.file_offset);
  }
  return std::nullopt;
}

// LLVM would also decode every entry's rules, which is slow for a library as large as PyTorch's.
std::vector<std::pair<uint64_t, uint64_t>> Unwinder::ListFunctions() const {
  GElf_Shdr section{};
  Elf_Data* data = UnwindSectionOf(elf_.get(), section);
  const auto* identity = reinterpret_cast<const unsigned char*>(elf_getident(elf_.get(), nullptr));
  std::vector<std::pair<uint64_t, uint64_t>> functions;
  std::set<Dwarf_Off> usual_groups;  // Whose entries have the encoding that every compiler uses.
  Dwarf_CFI_Entry entry;
  for (Dwarf_Off offset = 0, next = 0;
       data != nullptr && dwarf_next_cfi(identity, data, true, offset, &next, &entry) == 0 &&
       next > offset;
       offset = next) {
    if (dwarf_cfi_cie_p(&entry)) {
      const Dwarf_CIE& group = entry.cie;
      if (group.augmentation_data_size > 0 &&
          group.augmentation_data[group.augmentation_data_size - 1] ==
              (DW_EH_PE_pcrel | DW_EH_PE_sdata4))
        usual_groups.insert(offset);
    } else if (usual_groups.contains(entry.fde.CIE_pointer) && entry.fde.start < entry.fde.end) {
      const auto* start = reinterpret_cast<const char*>(entry.fde.start);
      platform::ByteCursor fields({start, reinterpret_cast<const char*>(entry.fde.end)});
      const uint64_t here = section.sh_addr + (start - static_cast<const char*>(data->d_buf));
      const uint64_t begin = here + fields.Read<int32_t>();
      functions.emplace_back(begin, begin + fields.U32());
    }
  }
  std::ranges::sort(functions);
  return functions;
}

std::optional<native::FunctionBounds> Unwinder::FunctionAt(uint64_t address) {
  const auto& functions = functions_ ? *functions_ : functions_.emplace(ListFunctions());
  const auto after = std::ranges::upper_bound(functions, std::pair(address, UINT64_MAX));
  if (after == functions.begin() || address >= std::prev(after)->second) return std::nullopt;
  return native::FunctionBounds{std::prev(after)->first, std::prev(after)->second};
}

Unwinder::Rules Unwinder::FindRules(uint64_t address) const {
  // rbx, rbp and r12 to r15, which a call preserves, and the return address.
  constexpr std::array<size_t, 7> kRestored{3, 6, 12, 13, 14, 15, platform::kProgramCounter};
  Dwarf_Frame* frame = nullptr;
  if (!tables_ || dwarf_cfi_addrframe(tables_.get(), address, &frame) != 0) return {};
  const std::unique_ptr<void, void (*)(void*)> owner(frame, std::free);
  Rules rules;
  Dwarf_Op* operations = nullptr;
  size_t count = 0;
  if (dwarf_frame_cfa(frame, &operations, &count) != 0) return {};
  rules.frame_address = CopyOf(operations, count);
  for (const size_t number : kRestored) {
    std::array<Dwarf_Op, 3> room{};
    if (dwarf_frame_register(frame, static_cast<int>(number), room.data(), &operations, &count) !=
        0)
      return {};
    if (count > 0) rules.saved.emplace_back(number, CopyOf(operations, count));
    if (number == platform::kProgramCounter) rules.is_outermost = count == 0;
  }
  return rules;
}

native::Binary::Step Unwinder::Unwind(uint64_t address, platform::Registers& registers,
                                      const native::StackCopy& stack) {
  using enum native::Binary::Step;
  const auto [known, is_new] = rules_.try_emplace(address);
  if (is_new) known->second = FindRules(address);
  const Rules& rules = known->second;
  if (rules.is_outermost) return kOutermost;
  const platform::Registers before = registers;
  ExpressionMachine machine(before, stack);
  const std::optional<uint64_t> frame_address = machine.Evaluate(rules.frame_address);
  if (!frame_address || *frame_address <= before[platform::kStackPointer]) return kFailed;
  registers[platform::kStackPointer] = machine.frame_address = *frame_address;
  for (const auto& [number, expression] : rules.saved) {
    // In an epilogue, a register that has been popped lies below the copy, and is right as it is.
    if (const std::optional<uint64_t> value = machine.SavedValue(expression)) {
      registers[number] = *value;
    } else if (number == platform::kProgramCounter) {
      return kFailed;
    }
  }
  return kToCaller;
}

}  // namespace loopscope::binaries
