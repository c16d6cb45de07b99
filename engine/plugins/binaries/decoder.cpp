#include "plugins/binaries/decoder.h"

#include <llvm-c/Target.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/TargetParser/Host.h>

#include <mutex>

#include "plugins/binaries/pipeline_model.h"
#include "support/error.h"

namespace loopscope::binaries {

using native::Instruction;

Decoder::Decoder() {
  constexpr unsigned kIntelSyntax = 1;
  static std::once_flag once;
  std::call_once(once, [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86Disassembler();
  });
  const llvm::Triple triple("x86_64-unknown-linux-gnu");
  std::string why;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, why);
  if (target == nullptr) throw InputError("LLVM cannot read the code of x86-64: {}", why);
  registers_.reset(target->createMCRegInfo(triple));
  assembly_.reset(target->createMCAsmInfo(*registers_, triple, llvm::MCTargetOptions()));
  processor_.reset(target->createMCSubtargetInfo(triple, "", ""));
  host_.reset(target->createMCSubtargetInfo(triple, llvm::sys::getHostCPUName(), ""));
  instructions_.reset(target->createMCInstrInfo());
  context_ = std::make_unique<llvm::MCContext>(triple, assembly_.get(), registers_.get(),
                                               processor_.get());
  disassembler_.reset(target->createMCDisassembler(*processor_, *context_));
  analysis_.reset(target->createMCInstrAnalysis(instructions_.get()));
  printer_.reset(
      target->createMCInstPrinter(triple, kIntelSyntax, *assembly_, *instructions_, *registers_));
}

Instruction::Flow Decoder::FlowOf(const llvm::MCInst& code, const Instruction& one,
                                  bool follows_epilogue) const {
  using enum Instruction::Flow;
  const llvm::StringRef name = instructions_->getName(code.getOpcode());
  if (name == "TRAP" || name == "INT3" || name == "HLT") return kTrap;
  if (analysis_->isReturn(code)) return kLeave;
  if (analysis_->isCall(code)) return kCall;
  if (!analysis_->isBranch(code)) return kNext;
  if (one.target) return analysis_->isUnconditionalBranch(code) ? kJump : kBranch;
  // A table in memory has an index. A jump through any other pointer there is a tail call.
  constexpr unsigned kIndexOperand = 2;
  if (one.loads)
    return code.getNumOperands() > kIndexOperand && code.getOperand(kIndexOperand).getReg()
               ? kTableJump
               : kLeave;
  return follows_epilogue ? kLeave : kTableJump;
}

void Decoder::AddText(const llvm::MCInst& code, Instruction& one) const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  printer_->printInst(&code, one.address, "", *processor_, stream);
  const auto [mnemonic, operands] = llvm::StringRef(text).trim().split('\t');
  one.mnemonic = mnemonic.str();
  one.operands = operands.trim().str();
  std::ranges::replace(one.operands, '\t', ' ');  // After a prefix, such as "lock".
}

std::vector<Instruction> Decoder::Decode(std::string_view bytes, uint64_t address,
                                         bool with_text) const {
  const llvm::ArrayRef<uint8_t> all = llvm::arrayRefFromStringRef(bytes);
  std::vector<Instruction> decoded;
  decoded.reserve(bytes.size() / 4);
  bool follows_epilogue = false;
  for (uint64_t offset = 0; offset < all.size(); offset += decoded.back().size) {
    Instruction& one = decoded.emplace_back(Instruction{.address = address + offset});
    llvm::MCInst code;
    if (disassembler_->getInstruction(code, one.size, all.slice(offset), one.address,
                                      llvm::nulls()) != llvm::MCDisassembler::Success) {
      one = {.address = one.address, .size = 1, .flow = Instruction::Flow::kTrap};
      one.mnemonic = "(data)";
      continue;
    }
    const llvm::StringRef name = instructions_->getName(code.getOpcode());
    const llvm::MCInstrDesc& kind = instructions_->get(code.getOpcode());
    one.is_pause = name == "PAUSE" || name == "TPAUSE" || name == "UMWAIT";
    one.is_padding = name.starts_with("NOOP") || name == "INT3" || name == "XCHG16ar";
    one.loads = kind.mayLoad() && !kind.isCall() && !one.is_pause;
    one.stores = kind.mayStore() && !kind.isCall() && !one.is_pause;
    if (uint64_t to = 0; analysis_->evaluateBranch(code, one.address, one.size, to))
      one.target = to;
    if (kind.isCall() || kind.isBranch())
      one.slot = analysis_->evaluateMemoryOperandAddress(code, &*processor_, one.address, one.size);
    one.flow = FlowOf(code, one, follows_epilogue);
    follows_epilogue = name.starts_with("POP64") || name.starts_with("LEAVE");
    if (with_text) AddText(code, one);
  }
  return decoded;
}

std::optional<native::PipelineBound> Decoder::Simulate(std::string_view bytes) const {
  std::vector<llvm::MCInst> body;
  for (uint64_t size = 0; !bytes.empty(); bytes.remove_prefix(size)) {
    if (disassembler_->getInstruction(body.emplace_back(), size, llvm::arrayRefFromStringRef(bytes),
                                      0, llvm::nulls()) != llvm::MCDisassembler::Success)
      return std::nullopt;
  }
  return SimulateLoop(body, *host_, *instructions_, *registers_, *analysis_);
}

}  // namespace loopscope::binaries
