#include "plugins/llvm/ir_listing.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace loopscope::llvm_backend {

Listing ListLlvmIr(const llvm::Module& module, const std::vector<Origin>& origins) {
  Listing listing{.language = std::string(language::kLlvm)};
  llvm::ModuleSlotTracker slots(&module);
  std::string text;
  llvm::raw_string_ostream stream(text);
  const auto name_of = [&](const llvm::Value& value, bool with_type) {
    text.clear();
    value.printAsOperand(stream, with_type, slots);
    return text;
  };
  for (const llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    slots.incorporateFunction(function);
    std::vector<std::string> params;
    for (const llvm::Argument& param : function.args()) params.push_back(name_of(param, true));
    listing.Add(
        fmt::format("define void {}({}) {{", name_of(function, false), fmt::join(params, ", ")));
    for (const llvm::BasicBlock& block : function) {
      listing.Add(name_of(block, false).substr(1) + ":");
      for (const llvm::Instruction& instruction : block) {
        if (llvm::isa<llvm::NoAliasScopeDeclInst>(instruction)) continue;
        text.clear();
        instruction.print(stream, slots);
        const unsigned line = instruction.getDebugLoc() ? instruction.getDebugLoc().getLine() : 0;
        const Origin origin = line > 0 ? origins.at(line - 1) : Origin();
        listing.Add(text.substr(0, text.find(", !")), origin.frame(), origin.position.line);
      }
    }
    listing.Add("}\n");
  }
  return listing;
}

}  // namespace loopscope::llvm_backend
