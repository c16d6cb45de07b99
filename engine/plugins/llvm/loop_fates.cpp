#include "plugins/llvm/loop_fates.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Dominators.h>

namespace loopscope::llvm_backend {

bool LoopRemarks::handleDiagnostics(const llvm::DiagnosticInfo& info) {
  if (const auto* failure = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationFailure>(&info)) {
    compiled.missed.emplace(failure->getLocation().getLine(),
                            failure->getRemarkName().contains("Unroll"));
  } else if (const auto* remark = llvm::dyn_cast<llvm::OptimizationRemark>(&info);
             remark != nullptr && isPassedOptRemarkEnabled(remark->getPassName())) {
    compiled.widened.insert(remark->getLocation().getLine());
  } else if (const auto* why = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&info);
             why != nullptr && !why->isPassed() && !why->isMissed()) {
    // The rest of a reason is advice on pragmas of C.
    const std::string text = why->getMsg();
    if (llvm::StringRef reason = text; reason.consume_front("loop not vectorized: "))
      compiled.reasons.emplace(why->getLocation().getLine(),
                               reason.split(". ").first.split('\n').first.str());
  }
  return info.getSeverity() != llvm::DS_Error;
}

std::map<FrameId, LoopFate> FindLoopFates(const llvm::Module& optimised, const KernelTables& tables,
                                          const std::set<unsigned>& widened_lines) {
  const auto frame_of = [&](unsigned line) {
    return line > 0 ? tables.origins.at(line - 1).frame() : kNoFrame;
  };
  std::set<FrameId> kept;
  std::set<FrameId> widened;
  std::set<size_t> lines_with_code;
  for (const unsigned line : widened_lines) widened.insert(frame_of(line));
  for (const llvm::Function& function : optimised) {
    if (function.isDeclaration()) continue;
    // The tree only reads the function.
    const llvm::LoopInfo loops(llvm::DominatorTree(const_cast<llvm::Function&>(function)));
    for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
      if (const llvm::DebugLoc start = loop->getStartLoc()) kept.insert(frame_of(start.getLine()));
    }
    for (const llvm::BasicBlock& block : function) {
      for (const llvm::Instruction& instruction : block) {
        if (instruction.getDebugLoc() && !instruction.isTerminator() &&
            !instruction.isLifetimeStartOrEnd())
          lines_with_code.insert(instruction.getDebugLoc().getLine());
      }
    }
  }
  std::map<FrameId, LoopFate> fates;
  for (const EmittedLoop& loop : tables.loops) {
    const auto code = lines_with_code.lower_bound(loop.first_line);
    LoopFate fate =
        loop.is_short || widened.contains(loop.id) ? LoopFate::kUnrolled : LoopFate::kMerged;
    if (loop.ends_early && fate == LoopFate::kMerged) fate = LoopFate::kKept;
    if (code == lines_with_code.end() || *code > loop.last_line) fate = LoopFate::kRemoved;
    if (kept.contains(loop.id)) fate = LoopFate::kKept;
    // A pass may have made two copies, and then the one that kept more counts.
    LoopFate& known = fates.try_emplace(loop.id, fate).first->second;
    known = std::min(known, fate);
  }
  return fates;
}

}  // namespace loopscope::llvm_backend
