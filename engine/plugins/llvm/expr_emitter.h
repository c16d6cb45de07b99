#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <unordered_map>

#include "passes/lower.h"
#include "plugins/llvm/host_calls.h"

namespace loopscope::llvm_backend {

/// Emits the LLVM IR of lowered expressions, at the builder's insertion point.
class ExprEmitter {
 public:
  ExprEmitter(llvm::Module& module, Checks checks)
      : module_(module), ir_(module.getContext()), checks_(checks) {}

  llvm::IRBuilder<>& ir() { return ir_; }
  llvm::Module& module() { return module_; }
  Sites& sites() { return sites_; }
  /// The value of each variable in scope.
  std::unordered_map<const VarNode*, llvm::Value*>& values() { return values_; }

  llvm::Value* Emit(const PrimExpr& expr);
  /// An integer expression as an i64.
  llvm::Value* EmitWide(const PrimExpr& expr);
  void EmitStore(const BufferStoreNode& store);
  /// Goes on only if `ok`; else calls `Fail` for `site`.
  void EmitGuard(llvm::Value* ok, const Object& site, llvm::Value* value, llvm::Value* limit);

  llvm::Type* TypeOf(DataType dtype);
  llvm::BasicBlock* NewBlock(const char* name);
  llvm::CallInst* CallHost(const char* symbol, llvm::Type* result,
                           llvm::ArrayRef<llvm::Value*> args);
  /// The first two arguments of a host call that concerns `node`.
  std::pair<llvm::Value*, llvm::Value*> SiteOf(const Object& node);

 private:
  static llvm::Value* Visit(const PrimExprNode& node);
  llvm::Value* Visit(const IntImmNode& node);
  llvm::Value* Visit(const FloatImmNode& node);
  llvm::Value* Visit(const VarNode& node);
  llvm::Value* Visit(const CastNode& node);
  llvm::Value* Visit(const BinaryNode& node);
  llvm::Value* Visit(const CallNode& node);
  llvm::Value* Visit(const BufferLoadNode& node);
  llvm::Value* Visit(const CheckNode& node);

  llvm::Value* EmitIndex(const Buffer& buffer, const PrimExpr& index);
  llvm::SmallVector<llvm::Value*> Addresses(const Buffer& buffer, const PrimExpr& index);
  llvm::Value* Splat(llvm::Value* value, DataType dtype);
  llvm::Value* FromLanes(llvm::Type* type, llvm::function_ref<llvm::Value*(unsigned)> lane);
  llvm::Value* VectorCall(const CallNode& node);
  llvm::Type* StorageTypeOf(DataType dtype);
  llvm::Value* ToStorage(llvm::Value* value, DataType dtype);
  llvm::Value* FromStorage(llvm::Value* stored, DataType dtype);
  llvm::Value* Choose(const PrimExpr& condition, const PrimExpr& if_true, const PrimExpr& if_false);
  llvm::Value* IntegerOp(BinaryOp op, llvm::Value* a, llvm::Value* b, DataType dtype);
  llvm::Value* FlooredOp(BinaryOp op, llvm::Value* a, llvm::Value* b);
  llvm::Value* FloatOp(BinaryOp op, llvm::Value* a, llvm::Value* b);
  llvm::Value* Tanh(llvm::Value* x);
  llvm::Value* MathFunction(Intrinsic op, llvm::Value* x, llvm::Value* y);

  llvm::Module& module_;
  llvm::IRBuilder<> ir_;
  Checks checks_;
  Sites sites_;
  std::unordered_map<const VarNode*, llvm::Value*> values_;
};

}  // namespace loopscope::llvm_backend
