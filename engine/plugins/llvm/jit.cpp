#include "plugins/llvm/jit.h"

#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "ir/printer/script.h"
#include "plugins/llvm/disassembler.h"
#include "plugins/llvm/ir_listing.h"
#include "plugins/llvm/loop_fates.h"
#include "plugins/llvm/require.h"
#include "plugins/llvm/stmt_emitter.h"

namespace loopscope::llvm_backend {

struct Jit {
  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<llvm::orc::LLJIT> orc;
  int libraries = 0;
};

namespace {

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

class LoadedKernel final : public MachineCode {
 public:
  LoadedKernel(std::shared_ptr<Jit> jit, std::vector<LoweringStep> steps,
               const std::vector<Var>& slots, Checks checks)
      : jit_(std::move(jit)),
        steps_(std::move(steps)),
        lowered_(steps_.back().kernel),
        module_("kernel", context_) {
    auto lap = [last = HostClockNanos()]() mutable {
      const int64_t now = HostClockNanos();
      return now - std::exchange(last, now);
    };
    context_.setDiagnosticHandler(std::make_unique<LoopRemarks>());
    module_.setDataLayout(jit_->machine->createDataLayout());
    module_.setTargetTriple(jit_->machine->getTargetTriple().str());
    tables_ = EmitKernel(module_, *jit_->machine, lowered_, slots, checks);
    std::string problems;
    llvm::raw_string_ostream stream(problems);
    if (llvm::verifyModule(module_, &stream))
      throw MisuseError("invalid LLVM IR for {}: {}", lowered_->name, problems);
    emitted_ = llvm::CloneModule(module_);
    emit_nanos_ = lap();
    Optimise(module_, *jit_->machine);
    optimise_nanos_ = lap();
    // Code generation changes the module, which is kept for the listings.
    object_ = Require(llvm::orc::SimpleCompiler(*jit_->machine)(*llvm::CloneModule(module_)));
    generate_nanos_ = lap();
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
    for (const auto& [line, unroll] : remarks().missed) {
      if (line == 0) continue;
      notes.push_back({tables_.origins.at(line - 1).position,
                       fmt::format("LLVM could not {} this loop of {}, so it runs as a plain one",
                                   unroll ? "unroll" : "vectorise", lowered_->name)});
    }
    return notes;
  }

  std::vector<Listing> Listings() const override {
    std::vector<Listing> listings;
    const auto add = [&](Listing listing, std::string title, int64_t nanos) {
      listing.title = std::move(title);
      listing.nanos = nanos;
      listings.push_back(std::move(listing));
    };
    for (const LoweringStep& step : steps_)
      add(PrintListing({step.kernel}, Dialect::kClassic), step.pass, step.nanos);
    add(ListLlvmIr(*emitted_, tables_.origins), "Emit LLVM IR", emit_nanos_);
    add(ListLlvmIr(module_, tables_.origins), "Optimise at O3", optimise_nanos_);
    add(Disassembled().listing, "Generate machine code", generate_nanos_);
    return listings;
  }

  std::vector<AddressRange> AddressMap() const override { return Disassembled().instructions; }

  std::map<FrameId, LoopFate> LoopFates() const override {
    return FindLoopFates(module_, tables_, remarks());
  }

 private:
  const LoopRemarks& remarks() const {
    return *static_cast<const LoopRemarks*>(context_.getDiagHandlerPtr());
  }

  const Disassembly& Disassembled() const {
    if (disassembly_) return *disassembly_;
    const auto file = Require(llvm::object::ObjectFile::createObjectFile(*object_));
    return disassembly_.emplace(
        Disassemble(*file, *jit_->machine, reinterpret_cast<uintptr_t>(entry_), tables_.origins));
  }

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
  std::vector<LoweringStep> steps_;
  PrimFunc lowered_;
  llvm::LLVMContext context_;
  llvm::Module module_;
  std::unique_ptr<llvm::Module> emitted_;  // Before it was optimised.
  int64_t emit_nanos_ = 0;
  int64_t optimise_nanos_ = 0;
  int64_t generate_nanos_ = 0;
  mutable std::optional<Disassembly> disassembly_;
  KernelTables tables_;
  std::unique_ptr<llvm::MemoryBuffer> object_;
  llvm::orc::JITDylib* library_ = nullptr;
  Entry entry_ = nullptr;
};

}  // namespace

std::shared_ptr<Jit> MakeJit() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetDisassembler();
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
                                                        std::vector<LoweringStep> steps,
                                                        const std::vector<Var>& slots,
                                                        Checks checks) {
  return std::make_shared<LoadedKernel>(std::move(jit), std::move(steps), slots, checks);
}

}  // namespace loopscope::llvm_backend
