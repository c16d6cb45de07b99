#include "plugins/llvm/jit.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>

#include "ir/make_expr.h"
#include "ir/printer/script.h"
#include "ir/visit.h"
#include "passes/kernel_traits.h"
#include "platform/target.h"
#include "plugins/llvm/code_cache.h"
#include "plugins/llvm/disassembler.h"
#include "plugins/llvm/ir_listing.h"
#include "plugins/llvm/loop_fates.h"
#include "plugins/llvm/require.h"
#include "plugins/llvm/restore_lines.h"
#include "plugins/llvm/stmt_emitter.h"
#include "plugins/llvm/vector_maths.h"
#include "plugins/llvm/wrapping_indices.h"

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
  // TVM leaves this vectoriser off, and it can make a schedule several times faster or slower.
  tuning.SLPVectorization = module.getModuleFlag(kFromOperators) != nullptr;
  llvm::PassBuilder passes(&machine, tuning);
  llvm::TargetLibraryInfoImpl library(machine.getTargetTriple());
  if (module.getModuleFlag(kVectorMathsFlag) != nullptr) AddVectorMaths(library, machine);
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  passes.registerModuleAnalyses(modules);
  passes.registerCGSCCAnalyses(call_graph);
  passes.registerFunctionAnalyses(functions);
  passes.registerLoopAnalyses(loops);
  passes.crossRegisterProxies(loops, functions, call_graph, modules);
  passes.registerVectorizerStartEPCallback(
      [](llvm::FunctionPassManager& manager, llvm::OptimizationLevel /*level*/) {
        manager.addPass(HideWrappingIndices());
      });
  passes.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O3).run(module, modules);
}

// LLVM's instruction schedulers take quadratic time in a block whose accesses may alias. An empty
// piece of assembly with a side effect makes them start afresh. Only blocks with more stores than
// TVM ever unrolls get any, so that the code of a schedule stays what TVM would make of it.
void DivideHugeBlocks(llvm::Module& module) {
  constexpr size_t kMaxStores = 512;
  constexpr size_t kStoresPerPart = 32;
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(module.getContext()), false);
  llvm::InlineAsm* barrier = llvm::InlineAsm::get(type, "", "", /*hasSideEffects=*/true);
  for (llvm::Function& function : module) {
    for (llvm::BasicBlock& block : function) {
      std::vector<llvm::Instruction*> stores;
      for (llvm::Instruction& instruction : block) {
        if (llvm::isa<llvm::StoreInst>(instruction)) stores.push_back(&instruction);
      }
      if (stores.size() <= kMaxStores) continue;
      for (size_t i = kStoresPerPart; i < stores.size(); i += kStoresPerPart)
        llvm::IRBuilder<>(stores[i]).CreateCall(type, barrier)->setDoesNotThrow();
    }
  }
}

CompiledModule CompileModule(llvm::Module& module, llvm::TargetMachine& machine,
                             const KernelTables& tables) {
  CompiledModule compiled;
  module.getContext().setDiagnosticHandler(std::make_unique<LoopRemarks>(compiled));
  const int64_t start = HostClockNanos();
  Optimise(module, machine);
  RestoreLines(module, tables);
  compiled.optimise_nanos = HostClockNanos() - start;
  compiled.optimised = Bitcode(module);  // Code generation changes the module.
  DivideHugeBlocks(module);
  compiled.object = Require(llvm::orc::SimpleCompiler(machine)(module))->getBuffer();
  compiled.generate_nanos = HostClockNanos() - start - compiled.optimise_nanos;
  module.getContext().setDiagnosticHandler(std::make_unique<llvm::DiagnosticHandler>());
  return compiled;
}

// Modules are kept as bitcode, which takes a small part of their memory.
struct ParsedModule {
  explicit ParsedModule(const std::string& bitcode)
      : module(Require(llvm::parseBitcodeFile({bitcode, "kernel"}, context))) {}

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

class LoadedKernel final : public MachineCode {
 public:
  LoadedKernel(std::shared_ptr<Jit> jit, std::vector<LoweringStep> steps,
               const std::vector<Var>& slots, Checks checks)
      : jit_(std::move(jit)), steps_(std::move(steps)), lowered_(steps_.back().kernel) {
    const int64_t start = HostClockNanos();
    llvm::LLVMContext context;
    llvm::Module module("kernel", context);
    module.setDataLayout(jit_->machine->createDataLayout());
    module.setTargetTriple(jit_->machine->getTargetTriple());
    if (lowered_->attrs.Get(kFromOperators))
      module.addModuleFlag(llvm::Module::Warning, kFromOperators, 1);
    if (has_vector_maths()) module.addModuleFlag(llvm::Module::Warning, kVectorMathsFlag, 1);
    tables_ = EmitKernel(module, *jit_->machine, lowered_, slots, checks);
    std::string problems;
    llvm::raw_string_ostream stream(problems);
    if (llvm::verifyModule(module, &stream))
      throw MisuseError("invalid LLVM IR for {}: {}", lowered_->name, problems);
    emitted_ = Bitcode(module);
    emit_nanos_ = HostClockNanos() - start;

    const CacheEntry entry(emitted_);
    std::optional<CompiledModule> cached = entry.Read();
    is_from_cache_ = cached.has_value();
    compiled_ = cached ? *std::move(cached) : CompileModule(module, *jit_->machine, tables_);
    if (!is_from_cache_) entry.Write(compiled_);
    Load();
  }
  LoadedKernel(const LoadedKernel&) = delete;
  LoadedKernel& operator=(const LoadedKernel&) = delete;
  ~LoadedKernel() override {
    llvm::consumeError(jit_->orc->getExecutionSession().removeJITDylib(*library_));
  }

  Entry entry() const override { return entry_; }
  bool is_from_cache() const override { return is_from_cache_; }

  std::vector<CompileNote> Notes() const override {
    // An unrolled loop makes many copies of the loops inside it.
    std::map<std::pair<FrameId, std::string>, SourcePosition> distinct;
    for (const auto& [line, unroll] : compiled_.missed) {
      if (line == 0) continue;
      const Origin& origin = tables_.origins.at(line - 1);
      distinct[{origin.frame(),
                fmt::format("LLVM could not {} this loop of {}, so it runs as a plain one",
                            unroll ? "unroll" : "vectorise", lowered_->name)}] = origin.position;
    }
    WalkNodes<ForNode>(lowered_->body, [&](const ForNode& loop) {
      if (loop.annotations.Get(kLanesDiverge))
        distinct[{loop.origin.frame(),
                  fmt::format("the lanes of this loop of {} cannot take their steps together, so "
                              "it is compiled as a plain one, as in TVM",
                              lowered_->name)}] = loop.origin.position;
    });
    std::vector<CompileNote> notes;
    notes.reserve(distinct.size());
    for (const auto& [key, position] : distinct) notes.push_back({position, key.second});
    return notes;
  }

  std::vector<Listing> Listings() const override {
    std::vector<Listing> listings = ListSteps(steps_);
    const auto add = [&](Listing listing, std::string title, int64_t nanos) {
      listing.title = std::move(title);
      listing.nanos = nanos;
      listings.push_back(std::move(listing));
    };
    add(ListLlvmIr(*ParsedModule(emitted_).module, tables_.origins), "Emit LLVM IR", emit_nanos_);
    add(ListLlvmIr(*ParsedModule(compiled_.optimised).module, tables_.origins), "Optimise at O3",
        compiled_.optimise_nanos);
    add(Disassembled().listing, "Generate machine code", compiled_.generate_nanos);
    return listings;
  }

  std::vector<AddressRange> AddressMap() const override { return Disassembled().instructions; }

  std::map<FrameId, LoopFate> LoopFates() const override {
    std::map<FrameId, LoopFate> fates =
        FindLoopFates(*ParsedModule(compiled_.optimised).module, tables_, compiled_.widened);
    // The loops that our own passes took out: those of one iteration, and those in dead branches.
    WalkNodes<ForNode>(steps_.front().kernel->body, [&](const ForNode& loop) {
      fates.try_emplace(loop.origin.frame(),
                        IsConstant(loop.TripCount(), 1) ? LoopFate::kUnrolled : LoopFate::kRemoved);
    });
    return fates;
  }

  std::map<FrameId, std::vector<std::string>> WhyNotVectorised() const override {
    std::map<FrameId, std::vector<std::string>> reasons;
    for (const auto& [line, reason] : compiled_.reasons) {
      // Inner loops come first.
      const auto loop = std::ranges::find_if(tables_.loops, [at = line](const EmittedLoop& one) {
        return one.first_line <= at && at <= one.last_line;
      });
      if (loop != tables_.loops.end() && std::ranges::count(reasons[loop->id], reason) == 0)
        reasons[loop->id].push_back(reason);
    }
    return reasons;
  }

 private:
  bool has_vector_maths() const {
    // glibc has had vector maths for AArch64 only since 2.38, and under other names.
    return jit_->machine->getTargetTriple().isX86() &&
           (lowered_->attrs.Get(kFromOperators) || HasFlag(lowered_, kVectorMaths));
  }

  const Disassembly& Disassembled() const {
    if (disassembly_) return *disassembly_;
    const auto file =
        Require(llvm::object::ObjectFile::createObjectFile({compiled_.object, "kernel"}));
    return disassembly_.emplace(
        Disassemble(*file, *jit_->machine, reinterpret_cast<uintptr_t>(entry_), tables_));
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
    if (has_vector_maths())
      library_->addGenerator(Require(llvm::orc::DynamicLibrarySearchGenerator::Load(
          kVectorMathsLibrary, orc.getDataLayout().getGlobalPrefix(),
          [](const llvm::orc::SymbolStringPtr& name) { return VectorMathsBits(*name) > 0; })));
    Require(orc.addObjectFile(*library_, llvm::MemoryBuffer::getMemBufferCopy(compiled_.object)));
    entry_ = Require(orc.lookup(*library_, kEntrySymbol)).toPtr<Entry>();
  }

  std::shared_ptr<Jit> jit_;
  std::vector<LoweringStep> steps_;
  PrimFunc lowered_;
  std::string emitted_;  // Bitcode, before it was optimised.
  int64_t emit_nanos_ = 0;
  CompiledModule compiled_;
  bool is_from_cache_ = false;
  mutable std::optional<Disassembly> disassembly_;
  KernelTables tables_;
  llvm::orc::JITDylib* library_ = nullptr;
  Entry entry_ = nullptr;
};

}  // namespace

std::shared_ptr<Jit> MakeJit() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  llvm::InitializeNativeTargetDisassembler();
  auto host = Require(llvm::orc::JITTargetMachineBuilder::detectHost());
  if (platform::HostTarget().is_limited)
    host.setCPU("x86-64-v3").getFeatures() = llvm::SubtargetFeatures();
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
