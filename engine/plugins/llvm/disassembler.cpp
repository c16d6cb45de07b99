#include "plugins/llvm/disassembler.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrAnalysis.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/TargetRegistry.h>

#include <map>

#include "native/loops/vector_width.h"
#include "plugins/llvm/require.h"
#include "plugins/llvm/vector_maths.h"

namespace loopscope::llvm_backend {
namespace {

using native::VectorWidth;

struct Decoded {
  uint64_t offset = 0;
  uint64_t size = 0;
  std::string mnemonic;
  std::string operands;
  std::optional<uint64_t> target;
  bool is_call = false;
  bool ends_block = false;
  bool is_barrier = false;  // The next instruction never follows it.
  bool touches_memory = false;
  unsigned debug_line = 0;
};

// All functions share one section.
class CodeSection {
 public:
  explicit CodeSection(const llvm::object::ObjectFile& object) {
    for (const llvm::object::SymbolRef& symbol : object.symbols()) {
      if (Require(symbol.getType()) != llvm::object::SymbolRef::ST_Function) continue;
      labels[Require(symbol.getValue())] = Require(symbol.getName()).str();
      if (Require(symbol.getName()) != kEntrySymbol) continue;
      entry_offset = Require(symbol.getValue());
      section_ = *Require(symbol.getSection());
    }
    for (const llvm::object::SectionRef& section : object.sections()) {
      const auto relocated = Require(section.getRelocatedSection());
      if (relocated == object.section_end() || *relocated != section_) continue;
      for (const llvm::object::RelocationRef& use : section.relocations())
        symbols_used_[use.getOffset()] = Require(use.getSymbol()->getName()).str();
    }
    const auto dwarf = llvm::DWARFContext::create(object);
    for (const auto& unit : dwarf->compile_units()) {
      for (const auto& row : dwarf->getLineTableForUnit(unit.get())->Rows) {
        if (!row.EndSequence) debug_lines_[row.Address.Address] = row.Line;
      }
    }
  }

  std::vector<Decoded> Decode(const llvm::TargetMachine& machine) const {
    constexpr unsigned kIntelSyntax = 1;
    const llvm::Target& target = machine.getTarget();
    const llvm::MCSubtargetInfo& processor = *machine.getMCSubtargetInfo();
    llvm::MCContext context(machine.getTargetTriple(), machine.getMCAsmInfo(),
                            machine.getMCRegisterInfo(), &processor);
    const std::unique_ptr<llvm::MCDisassembler> decoder(
        target.createMCDisassembler(processor, context));
    const std::unique_ptr<llvm::MCInstrAnalysis> analysis(
        target.createMCInstrAnalysis(machine.getMCInstrInfo()));
    const std::unique_ptr<llvm::MCInstPrinter> printer(target.createMCInstPrinter(
        machine.getTargetTriple(), machine.getTargetTriple().isX86() ? kIntelSyntax : 0,
        *machine.getMCAsmInfo(), *machine.getMCInstrInfo(), *machine.getMCRegisterInfo()));
    const llvm::ArrayRef<uint8_t> bytes =
        llvm::arrayRefFromStringRef(Require(section_.getContents()));
    std::vector<Decoded> all;
    for (uint64_t offset = 0; offset < bytes.size(); offset += all.back().size) {
      Decoded& one = all.emplace_back(Decoded{.offset = offset});
      llvm::MCInst instruction;
      if (decoder->getInstruction(instruction, one.size, bytes.slice(offset), offset,
                                  llvm::nulls()) != llvm::MCDisassembler::Success)
        throw MisuseError("LLVM cannot read back its own instruction at {}", offset);
      std::string text;
      llvm::raw_string_ostream stream(text);
      printer->printInst(&instruction, offset, "", processor, stream);
      const auto [mnemonic, operands] = llvm::StringRef(text).trim().split('\t');
      one.mnemonic = mnemonic.str();
      one.operands = operands.str();
      one.is_call = analysis->isCall(instruction);
      one.ends_block = analysis->isTerminator(instruction);
      const llvm::MCInstrDesc& kind = machine.getMCInstrInfo()->get(instruction.getOpcode());
      one.is_barrier = kind.isBarrier();
      one.touches_memory = kind.mayLoad() || kind.mayStore();
      if (uint64_t to = 0; analysis->evaluateBranch(instruction, offset, one.size, to))
        one.target = to;
      Annotate(one);
    }
    return all;
  }

  std::map<uint64_t, std::string> labels;
  uint64_t entry_offset = 0;

 private:
  void Annotate(Decoded& one) const {
    if (const auto line = debug_lines_.upper_bound(one.offset); line != debug_lines_.begin())
      one.debug_line = std::prev(line)->second;
    const auto use = symbols_used_.lower_bound(one.offset);
    if (use == symbols_used_.end() || use->first >= one.offset + one.size) return;
    one.operands = one.target ? use->second : fmt::format("{}  # {}", one.operands, use->second);
    one.target.reset();
  }

  llvm::object::SectionRef section_;
  std::map<uint64_t, std::string> symbols_used_;
  std::map<uint64_t, unsigned> debug_lines_;
};

// An instruction that LLVM made from several has no line. Its neighbours in a straight run of code
// execute as often as it does, so it joins them.
void FillLines(std::span<Decoded> block, unsigned line_before) {
  const auto first = std::ranges::find_if(block, &Decoded::debug_line);
  unsigned line = first != block.end() ? first->debug_line : line_before;
  for (Decoded& one : block) line = one.debug_line = one.debug_line > 0 ? one.debug_line : line;
}

// An instruction in a loop of the machine code runs as often as that loop goes round, so its time
// is that loop's, even if it has the line of a statement further out. Only a straight run of code
// that ends in a jump to its own start is taken. With more branches, the last one may be an inner
// loop's test of whether to run at all, and says nothing about whose cycle this is.
void KeepLinesInLoops(std::span<Decoded> all, const KernelTables& tables) {
  for (size_t first = 0, last = 0; last < all.size(); ++last) {
    const Decoded& jump = all[last];
    if (!jump.ends_block) continue;
    const std::span run = all.subspan(first, last - first);
    first = last + 1;
    const auto start = std::ranges::find(run, jump.target.value_or(UINT64_MAX), &Decoded::offset);
    const EmittedLoop* loop = start != run.end() ? tables.LoopOwning(jump.debug_line) : nullptr;
    if (loop == nullptr) continue;
    for (Decoded& one : std::span(start, run.end())) {
      if (one.debug_line < loop->first_line || one.debug_line > loop->last_line) one.debug_line = 0;
    }
  }
}

class BlockLister {
 public:
  BlockLister(const CodeSection& code, uintptr_t entry, const KernelTables& tables)
      : code_(code), base_(entry - code.entry_offset), origins_(tables.origins) {
    for (const EmittedLoop& loop : tables.loops) loop_lines_.insert(loop.first_line);
  }

  void Add(std::span<Decoded> block) {
    FillLines(block, last_line_);
    last_line_ = block.back().debug_line;
    Listing& listing = result.listing;
    if (const auto label = code_.labels.find(block[0].offset); label != code_.labels.end())
      listing.Add(label->second + ":");
    std::map<unsigned, VectorWidth> widths;
    VectorWidth whole;
    for (const Decoded& one : block) {
      for (VectorWidth* width : {&widths[one.debug_line], &whole}) {
        width->Add(one.mnemonic, one.operands);
        if (one.is_call) width->AddCall(VectorMathsBits(one.operands));
      }
    }
    for (const Decoded& one : block) {
      const Origin& origin = origins_.at(one.debug_line - 1);
      const size_t row = listing.frames.size();
      const bool only_counts = loop_lines_.contains(one.debug_line) && !one.touches_memory &&
                               !one.is_call && !one.ends_block;
      result.instructions.push_back({base_ + one.offset, base_ + one.offset + one.size, origin, row,
                                     one.is_call, only_counts});
      std::string operands = one.target ? code_.labels.at(*one.target) : one.operands;
      for (size_t at; (at = operands.find("mmword ptr ")) != operands.npos;)
        operands.erase(at - 1, 12);
      listing.Add(operands.empty() ? "  " + one.mnemonic
                                   : fmt::format("  {:<7} {}", one.mnemonic, operands),
                  origin.frame(), origin.position.line);
      listing.vector_bits.resize(row);
      listing.vector_bits.push_back(
          one.is_call ? VectorMathsBits(one.operands)
                      : widths[one.debug_line].bits().value_or(whole.bits().value_or(0)));
    }
  }

  Disassembly result{{.language = std::string(language::kAssembly)}};

 private:
  const CodeSection& code_;
  uintptr_t base_;
  const std::vector<Origin>& origins_;
  std::set<size_t> loop_lines_;
  unsigned last_line_ = 1;  // The kernel's own.
};

}  // namespace

Disassembly Disassemble(const llvm::object::ObjectFile& object, const llvm::TargetMachine& machine,
                        uintptr_t entry, const KernelTables& tables) {
  CodeSection code(object);
  std::vector<Decoded> all = code.Decode(machine);
  for (const Decoded& one : all) {
    if (one.target) code.labels.try_emplace(*one.target);
  }
  for (int number = 0; auto& [offset, label] : code.labels) {
    if (label.empty()) label = fmt::format(".L{}", ++number);
  }
  KeepLinesInLoops(all, tables);
  BlockLister lister(code, entry, tables);
  for (size_t first = 0, i = 1; i <= all.size(); ++i) {
    if (i < all.size() && !all[i - 1].ends_block && !code.labels.contains(all[i].offset)) continue;
    lister.Add(std::span(all).subspan(first, i - first));
    first = i;
  }
  return std::move(lister.result);
}

}  // namespace loopscope::llvm_backend
