#include "plugins/llvm/stmt_emitter.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/MDBuilder.h>

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/kernel_traits.h"
#include "plugins/llvm/expr_emitter.h"

namespace loopscope::llvm_backend {
namespace {

// Small allocations go on the stack, where LLVM can keep them in registers.
constexpr int64_t kLargestStackAllocation = int64_t{16} * 1024;
constexpr int64_t kStackBudget = int64_t{512} * 1024;
constexpr int64_t kMaxCopies = 4096;
constexpr int64_t kWidestVector = 64;  // Elements.

class StmtEmitter {
 public:
  StmtEmitter(llvm::Module& module, const llvm::TargetMachine& machine, Checks checks)
      : exprs_(module, checks), ir_(exprs_.ir()), machine_(machine), debug_(module) {
    module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
    unit_ =
        debug_.createCompileUnit(llvm::dwarf::DW_LANG_C, debug_.createFile("origins", ""),
                                 "Loopscope", true, "", 0, "", llvm::DICompileUnit::LineTablesOnly);
  }

  KernelTables Kernel(const PrimFunc& kernel, const std::vector<Var>& slots) {
    if (ParametersMayOverlap(kernel)) {
      for (const Var& slot : slots) may_alias_.insert(slot.get());
    }
    origin_ = kernel->origin;
    // A name with a dot cannot be mistaken for a function of the C library.
    llvm::Function* body = DefineOver("kernel." + kernel->name, slots, [&] { Emit(kernel->body); });
    origin_ = kernel->origin;
    Define(kEntrySymbol, {ir_.getPtrTy()}, [&](llvm::Function& entry) {
      entry.setLinkage(llvm::Function::ExternalLinkage);
      llvm::SmallVector<llvm::Value*> args;
      for (size_t i = 0; i < slots.size(); ++i)
        args.push_back(LoadSlot(entry.getArg(0), i, slots[i]->dtype));
      ir_.CreateCall(body, args);
    });
    debug_.finalize();
    return {std::move(exprs_.sites()), std::move(origins_), std::move(loops_)};
  }

 private:
  llvm::Value* LoadSlot(llvm::Value* slots, size_t index, DataType dtype) {
    llvm::Value* address = ir_.CreateConstInBoundsGEP1_64(ir_.getInt64Ty(), slots, index);
    llvm::Type* type = exprs_.TypeOf(dtype);
    if (dtype.is_handle()) return ir_.CreateLoad(type, address);
    if (dtype.is_float()) return ir_.CreateFPCast(ir_.CreateLoad(ir_.getDoubleTy(), address), type);
    return ir_.CreateTrunc(ir_.CreateLoad(ir_.getInt64Ty(), address), type);
  }

  // Emits a function, and then returns to where the builder was.
  template <class Body>
  llvm::Function* Define(const std::string& name, llvm::ArrayRef<llvm::Type*> params,
                         const Body& body) {
    const llvm::IRBuilderBase::InsertPointGuard resume(ir_);
    auto* function = llvm::Function::Create(llvm::FunctionType::get(ir_.getVoidTy(), params, false),
                                            llvm::Function::InternalLinkage, name, exprs_.module());
    function->addFnAttr("target-cpu", machine_.getTargetCPU());
    function->addFnAttr("target-features", machine_.getTargetFeatureString());
    function->setUWTableKind(llvm::UWTableKind::Sync);
    function->setSubprogram(
        debug_.createFunction(unit_, name, "", unit_->getFile(), 0,
                              debug_.createSubroutineType(debug_.getOrCreateTypeArray({})), 0,
                              llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
    ir_.SetInsertPoint(llvm::BasicBlock::Create(ir_.getContext(), "entry", function));
    Locate(origin_);
    body(*function);
    ir_.CreateRetVoid();
    return function;
  }

  // A function with `vars` as its parameters. Only a parameter can promise not to alias.
  template <class Body>
  llvm::Function* DefineOver(const std::string& name, const std::vector<Var>& vars,
                             const Body& body) {
    std::vector<llvm::Type*> types;
    types.reserve(vars.size());
    for (const Var& var : vars) types.push_back(exprs_.TypeOf(var->dtype));
    const auto outer = exprs_.values();
    llvm::Function* defined = Define(name, types, [&](llvm::Function& function) {
      // Inlined into its one caller, it would only be optimised twice.
      function.addFnAttr(llvm::Attribute::NoInline);
      for (unsigned i = 0; i < vars.size(); ++i) {
        llvm::Argument* arg = function.getArg(i);
        arg->setName(vars[i]->name);
        exprs_.values()[vars[i].get()] = arg;
        if (!vars[i]->dtype.is_handle()) continue;
        arg->addAttr(
            llvm::Attribute::getWithAlignment(ir_.getContext(), llvm::Align(kTensorAlignment)));
        if (!may_alias_.contains(vars[i].get())) arg->addAttr(llvm::Attribute::NoAlias);
      }
      body();
    });
    exprs_.values() = outer;
    return defined;
  }

  void Locate(const Origin& origin) {
    origin_ = origin;
    origins_.push_back(origin);
    ir_.SetCurrentDebugLocation(llvm::DILocation::get(
        ir_.getContext(), origins_.size(), 0, ir_.GetInsertBlock()->getParent()->getSubprogram()));
  }

  llvm::AllocaInst* StackSlot(llvm::Type* type) {
    llvm::BasicBlock& entry = ir_.GetInsertBlock()->getParent()->getEntryBlock();
    return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  }

  void Emit(const Stmt& stmt) {
    const llvm::DebugLoc outer = ir_.getCurrentDebugLocation();
    if (!stmt->origin.frames.empty()) Locate(stmt->origin);
    DispatchStmt(stmt, [this](const auto& node) { this->Visit(node); });
    ir_.SetCurrentDebugLocation(outer);
  }

  static void Visit(const StmtNode& node) {
    throw MisuseError("{} has not been lowered", node.GetTypeKey());
  }
  void Visit(const BufferStoreNode& node) { exprs_.EmitStore(node); }

  void Visit(const AttrStmtNode& node) { Emit(node.body); }

  void Visit(const SeqStmtNode& node) {
    for (const Stmt& stmt : node.stmts) Emit(stmt);
  }

  void Visit(const EvaluateNode& node) {
    const auto* jump = node.value.As<CallNode>();
    if (jump == nullptr || !IsJump(jump->op)) return void(exprs_.Emit(node.value));
    // A return leaves its scratch memory to the caller's `ScratchScope`.
    if (jump->op == Intrinsic::kReturn) {
      ir_.CreateRetVoid();
    } else {
      const JumpTargets& loop = jumps_.back();
      for (size_t i = scratch_.size(); i-- > loop.scratch_depth;) Release(scratch_[i]);
      ir_.CreateBr(jump->op == Intrinsic::kBreak ? loop.done : loop.next);
    }
    ir_.SetInsertPoint(exprs_.NewBlock("unreached"));
  }

  // Leaves the builder at `next`, which follows each iteration.
  void EmitIteration(const Stmt& body, llvm::BasicBlock* done) {
    llvm::BasicBlock* next = exprs_.NewBlock("next");
    jumps_.push_back({next, done, scratch_.size()});
    Emit(body);
    jumps_.pop_back();
    ir_.CreateBr(next);
    ir_.SetInsertPoint(next);
  }

  void EmitWith(const Var& var, llvm::Value* value, const Stmt& body) {
    exprs_.values()[var.get()] = value;
    Emit(body);
    exprs_.values().erase(var.get());
  }

  void Visit(const LetStmtNode& node) { EmitWith(node.var, exprs_.Emit(node.value), node.body); }

  void Visit(const AssertStmtNode& node) {
    exprs_.EmitGuard(exprs_.Emit(node.condition), node, ir_.getInt64(0), ir_.getInt64(0));
    Emit(node.body);
  }

  void Visit(const IfThenElseNode& node) {
    llvm::Value* condition = exprs_.Emit(node.condition);
    const std::array sides{std::pair(exprs_.NewBlock("then"), node.then_case),
                           std::pair(exprs_.NewBlock("else"), node.else_case)};
    llvm::BasicBlock* done = exprs_.NewBlock("endif");
    ir_.CreateCondBr(condition, sides[0].first, sides[1].first);
    for (const auto& [block, body] : sides) {
      ir_.SetInsertPoint(block);
      if (body) Emit(body);
      ir_.CreateBr(done);
    }
    ir_.SetInsertPoint(done);
  }

  void Visit(const WhileNode& node) {
    llvm::BasicBlock* head = exprs_.NewBlock("while");
    llvm::BasicBlock* body = exprs_.NewBlock("do");
    llvm::BasicBlock* done = exprs_.NewBlock("endwhile");
    ir_.CreateBr(head);
    ir_.SetInsertPoint(head);
    ir_.CreateCondBr(exprs_.Emit(node.condition), body, done);
    ir_.SetInsertPoint(body);
    EmitIteration(node.body, done);
    ir_.CreateBr(head);
    ir_.SetInsertPoint(done);
  }

  void Visit(const ForNode& node) {
    const size_t first_line = origins_.size();
    const int64_t extent = ConstantDifference(node.end, node.begin).value_or(INT64_MAX);
    const bool is_written_out = node.kind != ForKind::kParallel && !HasJump(node.body) &&
                                (extent <= node.step || (node.kind == ForKind::kUnrolled &&
                                                         extent <= kMaxCopies / copies_));
    if (node.kind == ForKind::kParallel) {
      EmitParallel(node);
    } else if (is_written_out) {
      EmitUnrolled(node, extent);
    } else {
      llvm::Value* begin = exprs_.Emit(node.begin);
      EmitLoop(node, begin, exprs_.Emit(node.end));
    }
    loops_.push_back({node.origin.frame(), first_line, origins_.size(),
                      is_written_out || extent <= 2 * node.step, EndsEarly(node.body)});
  }

  // As in TVM, the copies exist before LLVM sees the loops around them.
  void EmitUnrolled(const ForNode& node, int64_t extent) {
    const int64_t outer = copies_;
    copies_ *= std::max<int64_t>(extent / node.step, 1);
    llvm::Value* begin = exprs_.Emit(node.begin);
    for (int64_t offset = 0; offset < extent; offset += node.step)
      EmitWith(node.loop_var,
               ir_.CreateNSWAdd(begin, llvm::ConstantInt::get(begin->getType(), offset)),
               node.body);
    copies_ = outer;
  }

  // The test comes first and is marked as likely, as in TVM. LLVM's choices of what to unroll,
  // hoist and vectorise depend on such details, and a schedule should get the same ones here as
  // there.
  void EmitLoop(const ForNode& node, llvm::Value* begin, llvm::Value* end) {
    llvm::BasicBlock* before = ir_.GetInsertBlock();
    llvm::BasicBlock* head = exprs_.NewBlock("for");
    llvm::BasicBlock* body = exprs_.NewBlock("body");
    llvm::BasicBlock* done = exprs_.NewBlock("endfor");
    ir_.CreateBr(head);
    ir_.SetInsertPoint(head);
    llvm::PHINode* index = ir_.CreatePHI(begin->getType(), 2, node.loop_var->name);
    index->addIncoming(begin, before);
    ir_.CreateCondBr(ir_.CreateICmpSLT(index, end), body, done,
                     llvm::MDBuilder(ir_.getContext()).createLikelyBranchWeights());
    ir_.SetInsertPoint(body);
    exprs_.values()[node.loop_var.get()] = index;
    EmitIteration(node.body, done);
    exprs_.values().erase(node.loop_var.get());
    index->addIncoming(ir_.CreateNSWAdd(index, llvm::ConstantInt::get(index->getType(), node.step)),
                       ir_.GetInsertBlock());
    ir_.CreateBr(head)->setMetadata(llvm::LLVMContext::MD_loop, LoopHints(node));
    ir_.SetInsertPoint(done);
  }

  // LLVM obeys these whatever its cost model says, unless that would change the result.
  llvm::MDNode* LoopHints(const ForNode& node) {
    llvm::LLVMContext& context = ir_.getContext();
    llvm::SmallVector<llvm::Metadata*> hints{nullptr, ir_.getCurrentDebugLocation().get()};
    const auto hint = [&](const char* name, llvm::Constant* value = nullptr) {
      llvm::SmallVector<llvm::Metadata*> parts{llvm::MDString::get(context, name)};
      if (value != nullptr) parts.push_back(llvm::ConstantAsMetadata::get(value));
      hints.push_back(llvm::MDNode::get(context, parts));
    };
    const std::optional<int64_t> trips = ConstantInt(node.TripCount());
    if (node.kind == ForKind::kUnrolled)
      hint(trips ? "llvm.loop.unroll.full" : "llvm.loop.unroll.enable");
    if (node.kind == ForKind::kVectorized && trips.value_or(2) > 1) {
      hint("llvm.loop.vectorize.enable", ir_.getTrue());
      hint("llvm.loop.unroll.disable");  // A short loop would be gone before the vectoriser ran.
      if (trips && *trips <= kWidestVector)
        hint("llvm.loop.vectorize.width",
             ir_.getInt32(std::bit_floor(static_cast<uint32_t>(*trips))));
    }
    llvm::MDNode* id = llvm::MDNode::getDistinct(context, hints);
    id->replaceOperandWith(0, id);
    return id;
  }

  // The variables from outside a loop that it uses. Constants need no passing.
  std::vector<Var> Captures(const ForNode& loop) {
    std::vector<Var> captures;
    const auto capture = [&](const Var& var) {
      const auto found = exprs_.values().find(var.get());
      const bool outside =
          found != exprs_.values().end() && !llvm::isa<llvm::Constant>(found->second);
      if (outside && std::ranges::count(captures, var) == 0) captures.push_back(var);
    };
    Walk(loop.body, [&](const ObjectRef& node) {
      if (const auto* var = node.As<VarNode>()) capture(Var(var));
      if (const auto* load = node.As<BufferLoadNode>()) capture(load->buffer->data);
      if (const auto* store = node.As<BufferStoreNode>()) capture(store->buffer->data);
    });
    return captures;
  }

  // The loop becomes a function over a range of iterations, which the thread pool calls.
  void EmitParallel(const ForNode& node) {
    const Var first = MakeVar("first", DataType::Int(64));
    const Var last = MakeVar("last", DataType::Int(64));
    const Var start = MakeVar("start", node.loop_var->dtype);
    exprs_.values()[start.get()] = exprs_.Emit(node.begin);
    std::vector<Var> params = Captures(node);
    params.push_back(start);
    std::vector<llvm::Type*> types;
    types.reserve(params.size());
    for (const Var& var : params) types.push_back(exprs_.TypeOf(var->dtype));
    auto* record = llvm::StructType::get(ir_.getContext(), types);
    llvm::Value* captured = StackSlot(record);
    for (unsigned i = 0; i < params.size(); ++i)
      ir_.CreateStore(exprs_.Emit(params[i]), ir_.CreateStructGEP(record, captured, i));
    params.insert(params.end(), {first, last});

    llvm::Function* range = DefineOver("parallel." + node.loop_var->name, params, [&] {
      const auto index = [&](const Var& iteration) {
        // The minimum changes nothing, but tells LLVM the range of the variable.
        PrimExpr value = Cast(start->dtype, iteration);
        if (ConstantInt(node.TripCount())) value = Binary(BinaryOp::kMin, value, node.TripCount());
        return exprs_.Emit((ConstantInt(node.begin) ? node.begin : PrimExpr(start)) +
                           value * Cast(start->dtype, IntImm(node.step)));
      };
      llvm::Value* begin = index(first);
      EmitLoop(node, begin, index(last));
    });
    origin_ = node.origin;
    llvm::Function* task =
        Define("task." + node.loop_var->name, {ir_.getInt64Ty(), ir_.getInt64Ty(), ir_.getPtrTy()},
               [&](llvm::Function& self) {
                 llvm::SmallVector<llvm::Value*> args;
                 for (unsigned i = 0; i < types.size(); ++i)
                   args.push_back(
                       ir_.CreateLoad(types[i], ir_.CreateStructGEP(record, self.getArg(2), i)));
                 args.append({self.getArg(0), self.getArg(1)});
                 ir_.CreateCall(range, args);
               });
    exprs_.CallHost(
        kParallelSymbol, ir_.getVoidTy(),
        {exprs_.EmitWide(node.TripCount()), task, captured, ir_.getInt64(node.origin.frame())});
    exprs_.values().erase(start.get());
  }

  void Visit(const AllocateConstNode& node) {
    const llvm::StringRef bytes(reinterpret_cast<const char*>(node.data->data()),
                                node.data->bytes().size());
    llvm::Constant* contents = llvm::ConstantDataArray::getString(ir_.getContext(), bytes, false);
    auto* global = new llvm::GlobalVariable(exprs_.module(), contents->getType(), true,
                                            llvm::GlobalValue::PrivateLinkage, contents,
                                            "constant." + node.buffer_var->name);
    global->setAlignment(llvm::Align(kTensorAlignment));
    EmitWith(node.buffer_var, global, node.body);
  }

  // The size of an allocation that belongs on the stack.
  std::optional<int64_t> StackBytes(const AllocateNode& node) const {
    int64_t bytes = node.dtype.bytes();
    for (const PrimExpr& extent : node.extents) {
      const int64_t count = ConstantInt(extent).value_or(-1);
      if (count < 0 || count > kLargestStackAllocation || bytes * count > kLargestStackAllocation)
        return std::nullopt;
      bytes *= count;
    }
    return stack_bytes_ + bytes <= kStackBudget ? std::optional(bytes) : std::nullopt;
  }

  void Visit(const AllocateNode& node) {
    if (const std::optional<int64_t> bytes = StackBytes(node)) {
      stack_bytes_ += *bytes;
      llvm::AllocaInst* memory = StackSlot(llvm::ArrayType::get(ir_.getInt8Ty(), *bytes));
      memory->setAlignment(llvm::Align(kTensorAlignment));
      EmitWith(node.buffer_var, memory, node.body);
      return;
    }
    llvm::Value* extents = StackSlot(llvm::ArrayType::get(ir_.getInt64Ty(), node.extents.size()));
    for (size_t i = 0; i < node.extents.size(); ++i) {
      ir_.CreateStore(exprs_.EmitWide(node.extents[i]),
                      ir_.CreateConstInBoundsGEP1_64(ir_.getInt64Ty(), extents, i));
    }
    const auto [table, site] = exprs_.SiteOf(node);
    llvm::CallInst* memory =
        exprs_.CallHost(kAcquireSymbol, ir_.getPtrTy(), {table, site, extents});
    memory->addRetAttr(llvm::Attribute::NoAlias);
    memory->addRetAttr(
        llvm::Attribute::getWithAlignment(ir_.getContext(), llvm::Align(kTensorAlignment)));
    scratch_.push_back(memory);
    EmitWith(node.buffer_var, memory, node.body);
    scratch_.pop_back();
    Release(memory);
  }

  // Naming the block keeps LLVM from moving an access to it past the release.
  void Release(llvm::Value* memory) { exprs_.CallHost(kReleaseSymbol, ir_.getVoidTy(), {memory}); }

  struct JumpTargets {
    llvm::BasicBlock* next;
    llvm::BasicBlock* done;
    size_t scratch_depth;
  };

  ExprEmitter exprs_;
  llvm::IRBuilder<>& ir_;
  const llvm::TargetMachine& machine_;
  llvm::DIBuilder debug_;
  llvm::DICompileUnit* unit_;
  std::unordered_set<const VarNode*> may_alias_;
  std::vector<Origin> origins_;
  std::vector<EmittedLoop> loops_;
  std::vector<JumpTargets> jumps_;
  std::vector<llvm::Value*> scratch_;
  Origin origin_;
  int64_t stack_bytes_ = 0;
  int64_t copies_ = 1;  // Of the statement at hand, from the unrolled loops around it.
};

}  // namespace

KernelTables EmitKernel(llvm::Module& module, const llvm::TargetMachine& machine,
                        const PrimFunc& lowered, const std::vector<Var>& slots, Checks checks) {
  return StmtEmitter(module, machine, checks).Kernel(lowered, slots);
}

}  // namespace loopscope::llvm_backend
