#include "plugins/llvm/jit.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <set>

#include "ir/printer/script.h"
#include "plugins/llvm/stmt_emitter.h"

namespace loopscope::llvm_backend {

struct Jit {
  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<llvm::orc::LLJIT> orc;
  int libraries = 0;
};

namespace {

void Require(llvm::Error error) {
  if (error) throw RunError({}, "LLVM: {}", llvm::toString(std::move(error)));
}

template <class T>
T Require(llvm::Expected<T> result) {
  Require(result.takeError());
  return std::forward<T>(*result);
}

void Optimise(llvm::Module& module, llvm::TargetMachine& machine) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graph;
  llvm::ModuleAnalysisManager modules;
  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  llvm::PassBuilder passes(&machine, tuning);
  passes.registerModuleAnalyses(modules);
  passes.registerCGSCCAnalyses(call_graph);
  passes.registerFunctionAnalyses(functions);
  passes.registerLoopAnalyses(loops);
  passes.crossRegisterProxies(loops, functions, call_graph, modules);
  passes.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O3).run(module, modules);
}

// Keeps LLVM's warnings off standard error, and notes each loop whose kind it could not honour.
struct MissedLoops final : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    if (const auto* failure = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationFailure>(&info)) {
      lines.emplace(failure->getLocation().getLine(), failure->getRemarkName().contains("Unroll"));
    }
    return info.getSeverity() != llvm::DS_Error;
  }

  std::set<std::pair<unsigned, bool>> lines;  // With whether it was to be unrolled.
};

class LoadedKernel final : public MachineCode {
 public:
  LoadedKernel(std::shared_ptr<Jit> jit, PrimFunc lowered, const std::vector<Var>& slots,
               Checks checks)
      : jit_(std::move(jit)), lowered_(std::move(lowered)), module_("kernel", context_) {
    context_.setDiagnosticHandler(std::make_unique<MissedLoops>());
    module_.setDataLayout(jit_->machine->createDataLayout());
    module_.setTargetTriple(jit_->machine->getTargetTriple().str());
    tables_ = EmitKernel(module_, *jit_->machine, lowered_, slots, checks);
    std::string problems;
    llvm::raw_string_ostream stream(problems);
    if (llvm::verifyModule(module_, &stream))
      throw MisuseError("invalid LLVM IR for {}: {}", lowered_->name, problems);
    Optimise(module_, *jit_->machine);
    // Code generation changes the module, which is kept for the listings.
    object_ = Require(llvm::orc::SimpleCompiler(*jit_->machine)(*llvm::CloneModule(module_)));
    Load();
  }

  LoadedKernel(const LoadedKernel&) = delete;
  LoadedKernel& operator=(const LoadedKernel&) = delete;
  ~LoadedKernel() override {
    llvm::consumeError(jit_->orc->getExecutionSession().removeJITDylib(*library_));
  }

  Entry entry() const override { return entry_; }

  std::vector<CompileNote> Notes() const override {
    std::vector<CompileNote> notes;
    for (const auto& [line, unroll] :
         static_cast<const MissedLoops*>(context_.getDiagHandlerPtr())->lines) {
      if (line == 0) continue;
      notes.push_back({tables_.origins.at(line - 1).position,
                       fmt::format("LLVM could not {} this loop of {}, so it runs as a plain one",
                                   unroll ? "unroll" : "vectorise", lowered_->name)});
    }
    return notes;
  }

  std::vector<Listing> Listings() const override {
    std::string ir;
    llvm::raw_string_ostream(ir) << module_;
    llvm::SmallString<0> assembly;
    llvm::raw_svector_ostream stream(assembly);
    const std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module_);
    {
      llvm::legacy::PassManager passes;  // Its printer flushes when it is destroyed.
      jit_->machine->addPassesToEmitFile(passes, stream, nullptr,
                                         llvm::CodeGenFileType::AssemblyFile);
      passes.run(*copy);
    }
    return {{"Lowered", PrintScript({lowered_}, Dialect::kClassic)},
            {"LLVM IR", ir},
            {"Assembly", std::string(assembly)}};
  }

  std::vector<AddressRange> AddressMap() const override {
    const auto file = Require(llvm::object::ObjectFile::createObjectFile(*object_));
    // All functions share one section, so the entry's place in it locates them all.
    auto base = reinterpret_cast<uintptr_t>(entry_);
    for (const llvm::object::SymbolRef& symbol : file->symbols()) {
      if (Require(symbol.getName()) == kEntrySymbol) base -= Require(symbol.getValue());
    }
    std::vector<AddressRange> ranges;
    const auto dwarf = llvm::DWARFContext::create(*file);
    for (const auto& unit : dwarf->compile_units()) {
      const auto& rows = dwarf->getLineTableForUnit(unit.get())->Rows;
      for (size_t i = 0; i + 1 < rows.size(); ++i) {
        const uintptr_t begin = base + rows[i].Address.Address;
        const uintptr_t end = base + rows[i + 1].Address.Address;
        if (rows[i].EndSequence || begin == end) continue;
        ranges.push_back(
            {begin, end,
             rows[i].Line == 0 ? lowered_->origin : tables_.origins.at(rows[i].Line - 1)});
      }
    }
    return ranges;
  }

 private:
  void Load() {
    llvm::orc::LLJIT& orc = *jit_->orc;
    // A bare library links to nothing, so the code can reach only what is defined here.
    library_ = &orc.getExecutionSession().createBareJITDylib(std::to_string(jit_->libraries++));
    llvm::orc::SymbolMap symbols;
    const auto define = [&](const char* name, auto* address) {
      symbols[orc.mangleAndIntern(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                                            llvm::JITSymbolFlags::Exported};
    };
    define(kSitesSymbol, &tables_.sites);
    define(kFailSymbol, &Fail);
    define(kAcquireSymbol, &Acquire);
    define(kReleaseSymbol, &Release);
    define(kParallelSymbol, &Parallel);
    Require(library_->define(llvm::orc::absoluteSymbols(std::move(symbols))));
    library_->addGenerator(Require(llvm::orc::DynamicLibrarySearchGenerator::GetForCurrentProcess(
        orc.getDataLayout().getGlobalPrefix(),
        [](const llvm::orc::SymbolStringPtr& name) { return IsAllowedLibraryFunction(*name); })));
    Require(
        orc.addObjectFile(*library_, llvm::MemoryBuffer::getMemBufferCopy(object_->getBuffer())));
    entry_ = Require(orc.lookup(*library_, kEntrySymbol)).toPtr<Entry>();
  }

  std::shared_ptr<Jit> jit_;
  PrimFunc lowered_;
  llvm::LLVMContext context_;
  llvm::Module module_;
  KernelTables tables_;
  std::unique_ptr<llvm::MemoryBuffer> object_;
  llvm::orc::JITDylib* library_ = nullptr;
  Entry entry_ = nullptr;
};

}  // namespace

std::shared_ptr<Jit> MakeJit() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto host = Require(llvm::orc::JITTargetMachineBuilder::detectHost());
  host.setCodeGenOptLevel(llvm::CodeGenOptLevel::Aggressive)
      .setRelocationModel(llvm::Reloc::PIC_)
      .setCodeModel(llvm::CodeModel::Small);
  auto jit = std::make_shared<Jit>();
  jit->machine = Require(host.createTargetMachine());
  jit->orc = Require(llvm::orc::LLJITBuilder().setJITTargetMachineBuilder(host).create());
  return jit;
}

std::shared_ptr<const MachineCode> CompileToMachineCode(std::shared_ptr<Jit> jit,
                                                        const PrimFunc& lowered,
                                                        const std::vector<Var>& slots,
                                                        Checks checks) {
  return std::make_shared<LoadedKernel>(std::move(jit), lowered, slots, checks);
}

}  // namespace loopscope::llvm_backend
