#pragma once

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrAnalysis.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>

#include "native/binary.h"

namespace loopscope::binaries {

/// LLVM's disassembler for x86-64.
class Decoder {
 public:
  Decoder();

  std::vector<native::Instruction> Decode(std::string_view bytes, uint64_t address,
                                          bool with_text) const;
  std::optional<native::PipelineBound> Simulate(std::string_view bytes) const;

 private:
  native::Instruction::Flow FlowOf(const llvm::MCInst& code, const native::Instruction& one,
                                   bool follows_epilogue) const;
  void AddText(const llvm::MCInst& code, native::Instruction& one) const;

  std::unique_ptr<llvm::MCRegisterInfo> registers_;
  std::unique_ptr<llvm::MCAsmInfo> assembly_;
  std::unique_ptr<llvm::MCSubtargetInfo> processor_;
  std::unique_ptr<llvm::MCSubtargetInfo> host_;
  std::unique_ptr<llvm::MCInstrInfo> instructions_;
  std::unique_ptr<llvm::MCContext> context_;
  std::unique_ptr<llvm::MCDisassembler> disassembler_;
  std::unique_ptr<llvm::MCInstrAnalysis> analysis_;
  std::unique_ptr<llvm::MCInstPrinter> printer_;
};

}  // namespace loopscope::binaries
