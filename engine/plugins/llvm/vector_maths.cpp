#include "plugins/llvm/vector_maths.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/StringSaver.h>

namespace loopscope::llvm_backend {
namespace {

struct VectorForm {
  const char* feature;
  llvm::VecDesc description;
};

const std::vector<VectorForm>& VectorForms() {
  static llvm::BumpPtrAllocator memory;
  static const std::vector<VectorForm> kForms = [] {
    llvm::StringSaver names(memory);
    auto library = llvm::sys::DynamicLibrary::getPermanentLibrary(kVectorMathsLibrary);
    std::vector<VectorForm> forms;
    for (const auto& [feature, letter, lanes] :
         {std::tuple("+sse2", "b", 4U), std::tuple("+avx2", "d", 8U),
          std::tuple("+avx512f", "e", 16U)}) {
      for (const auto& [scalar, name] :
           {std::pair("llvm.exp.f32", "expf"), std::pair("llvm.log.f32", "logf"),
            std::pair("llvm.sin.f32", "sinf"), std::pair("llvm.cos.f32", "cosf"),
            std::pair("erff", "erff"), std::pair("log1pf", "log1pf")}) {
        const std::string form = "N" + std::to_string(lanes) + "v";
        const llvm::StringRef symbol = names.save("_ZGV" + (letter + form) + "_" + name);
        // glibc has had the last two only since 2.35.
        if (library.getAddressOfSymbol(symbol.data()) == nullptr) continue;
        forms.push_back({feature,
                         {scalar, symbol, llvm::ElementCount::getFixed(lanes), false,
                          names.save("_ZGV_LLVM_" + form), std::nullopt}});
      }
    }
    return forms;
  }();
  return kForms;
}

}  // namespace

void AddVectorMaths(llvm::TargetLibraryInfoImpl& library, const llvm::TargetMachine& machine) {
  if (!machine.getTargetTriple().isX86()) return;
  for (const VectorForm& form : VectorForms()) {
    if (machine.getMCSubtargetInfo()->checkFeatures(form.feature))
      library.addVectorizableFunctions(form.description);
  }
}

llvm::Value* CallVectorMaths(llvm::IRBuilder<>& ir, llvm::StringRef function, llvm::Value* x) {
  llvm::Function& caller = *ir.GetInsertBlock()->getParent();
  const auto* type = llvm::dyn_cast<llvm::FixedVectorType>(x->getType());
  if (type == nullptr || !type->getElementType()->isFloatTy() ||
      caller.getParent()->getModuleFlag(kVectorMathsFlag) == nullptr)
    return nullptr;
  const unsigned count = type->getNumElements();
  const llvm::StringRef features = caller.getFnAttribute("target-features").getValueAsString();
  llvm::StringRef name;
  unsigned lanes = 0;
  for (const VectorForm& form : VectorForms()) {
    if (lanes >= count || !features.contains(form.feature) ||
        form.description.getVectorFnName().rsplit('_').second != function)
      continue;
    name = form.description.getVectorFnName();
    lanes = form.description.getVectorizationFactor().getFixedValue();
  }
  if (lanes == 0) return nullptr;
  auto* piece = llvm::FixedVectorType::get(ir.getFloatTy(), lanes);
  const llvm::FunctionCallee callee = caller.getParent()->getOrInsertFunction(name, piece, piece);
  llvm::SmallVector<llvm::Value*> results;
  for (unsigned first = 0; first < count; first += lanes) {
    // Spare lanes repeat the last, since an arbitrary value could take the function's slow path.
    llvm::SmallVector<int> picks;
    for (unsigned lane = first; lane < first + lanes; ++lane)
      picks.push_back(static_cast<int>(std::min(lane, count - 1)));
    llvm::CallInst* call = ir.CreateCall(callee, {ir.CreateShuffleVector(x, picks)});
    call->setDoesNotAccessMemory();
    call->setDoesNotThrow();
    results.push_back(call);
  }
  return ir.CreateShuffleVector(
      results.size() > 1 ? llvm::concatenateVectors(ir, results) : results[0],
      llvm::createSequentialMask(0, count, 0));
}

int VectorMathsBits(llvm::StringRef name) {
  for (const VectorForm& form : VectorForms()) {
    if (form.description.getVectorFnName() == name)
      return 32 * static_cast<int>(form.description.getVectorizationFactor().getFixedValue());
  }
  return 0;
}

}  // namespace loopscope::llvm_backend
