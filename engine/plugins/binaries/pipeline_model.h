#pragma once

#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstrAnalysis.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>

#include <span>

#include "native/binary.h"

namespace loopscope::binaries {

/// Runs the body of a loop again and again through LLVM MCA's model of `processor`. Nothing if LLVM
/// has no model of it, or of one of the instructions.
std::optional<native::PipelineBound> SimulateLoop(std::span<const llvm::MCInst> body,
                                                  const llvm::MCSubtargetInfo& processor,
                                                  const llvm::MCInstrInfo& instructions,
                                                  const llvm::MCRegisterInfo& registers,
                                                  const llvm::MCInstrAnalysis& analysis);

}  // namespace loopscope::binaries
