#include "plugins/llvm/vector_maths.h"

#include <llvm/MC/MCSubtargetInfo.h>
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
    std::vector<VectorForm> forms;
    for (const auto& [feature, letter, lanes] :
         {std::tuple("+sse2", "b", 4U), std::tuple("+avx2", "d", 8U),
          std::tuple("+avx512f", "e", 16U)}) {
      for (const auto& [scalar, name] :
           {std::pair("llvm.exp.f32", "expf"), std::pair("llvm.log.f32", "logf"),
            std::pair("llvm.sin.f32", "sinf"), std::pair("llvm.cos.f32", "cosf"),
            std::pair("erff", "erff"), std::pair("log1pf", "log1pf")}) {
        const std::string form = "N" + std::to_string(lanes) + "v";
        forms.push_back({feature,
                         {scalar, names.save("_ZGV" + (letter + form) + "_" + name),
                          llvm::ElementCount::getFixed(lanes), false,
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

int VectorMathsBits(llvm::StringRef name) {
  for (const VectorForm& form : VectorForms()) {
    if (form.description.getVectorFnName() == name)
      return 32 * static_cast<int>(form.description.getVectorizationFactor().getFixedValue());
  }
  return 0;
}

}  // namespace loopscope::llvm_backend
