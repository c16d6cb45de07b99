#include "plugins/llvm/expr_emitter.h"

#include <llvm/IR/PatternMatch.h>

#include <array>

#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/processor_intrinsics.h"
#include "ir/visit.h"
#include "plugins/llvm/inline_maths.h"
#include "plugins/llvm/vector_maths.h"
#include "runtime/scalar.h"

namespace loopscope::llvm_backend {
namespace {

llvm::CmpInst::Predicate Predicate(BinaryOp op, DataType dtype) {
  using P = llvm::CmpInst;
  static constexpr std::array kFloat{P::FCMP_OEQ, P::FCMP_ONE, P::FCMP_OLT,
                                     P::FCMP_OLE, P::FCMP_OGT, P::FCMP_OGE};
  static constexpr std::array kSigned{P::ICMP_EQ,  P::ICMP_NE,  P::ICMP_SLT,
                                      P::ICMP_SLE, P::ICMP_SGT, P::ICMP_SGE};
  static constexpr std::array kUnsigned{P::ICMP_EQ,  P::ICMP_NE,  P::ICMP_ULT,
                                        P::ICMP_ULE, P::ICMP_UGT, P::ICMP_UGE};
  const size_t index = static_cast<size_t>(op) - static_cast<size_t>(BinaryOp::kEq);
  if (dtype.is_float()) return kFloat[index];
  return dtype.is_signed() ? kSigned[index] : kUnsigned[index];
}

// Lets a multiplication and an addition fuse, as they do in TVM's code. Nothing is reordered.
llvm::Value* Fusable(llvm::Value* value) {
  if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(value))
    instruction->setHasAllowContract(true);
  return value;
}

}  // namespace

llvm::Type* ExprEmitter::TypeOf(DataType dtype) {
  if (dtype.is_handle()) return ir_.getPtrTy();
  if (dtype.lanes() > 1) return llvm::FixedVectorType::get(TypeOf(dtype.element()), dtype.lanes());
  if (!dtype.is_float()) return ir_.getIntNTy(dtype.bits());
  if (dtype == DataType::Float(16)) return ir_.getHalfTy();
  return dtype.bits() == 64 ? ir_.getDoubleTy() : ir_.getFloatTy();
}

llvm::Type* ExprEmitter::StorageTypeOf(DataType dtype) {
  if (dtype.element() == DataType::BFloat16())
    return TypeOf(DataType::UInt(16).WithLanes(dtype.lanes()));
  return TypeOf(dtype.element().is_bool() ? DataType::UInt(8).WithLanes(dtype.lanes()) : dtype);
}

// A bfloat16 is a float32 until it is stored, which keeps its upper half, rounded to even.
llvm::Value* ExprEmitter::ToStorage(llvm::Value* value, DataType dtype) {
  if (dtype.element().is_bool()) return ir_.CreateZExt(value, StorageTypeOf(dtype));
  if (dtype.element() != DataType::BFloat16()) return value;
  llvm::Value* bits = ir_.CreateBitCast(value, value->getType()->getWithNewType(ir_.getInt32Ty()));
  llvm::Value* bias = ir_.CreateAdd(ir_.CreateAnd(ir_.CreateLShr(bits, 16), 1),
                                    llvm::ConstantInt::get(bits->getType(), 0x7FFF));
  bits = ir_.CreateSelect(ir_.CreateFCmpUNO(value, value), ir_.CreateOr(bits, 0x400000),
                          ir_.CreateAdd(bits, bias));
  return ir_.CreateTrunc(ir_.CreateLShr(bits, 16), StorageTypeOf(dtype));
}

llvm::Value* ExprEmitter::FromStorage(llvm::Value* stored, DataType dtype) {
  if (dtype.element().is_bool()) return ir_.CreateIsNotNull(stored);
  if (dtype.element() != DataType::BFloat16()) return stored;
  llvm::Type* bits = stored->getType()->getWithNewType(ir_.getInt32Ty());
  return ir_.CreateBitCast(ir_.CreateShl(ir_.CreateZExt(stored, bits), 16), TypeOf(dtype));
}

llvm::BasicBlock* ExprEmitter::NewBlock(const char* name) {
  return llvm::BasicBlock::Create(ir_.getContext(), name, ir_.GetInsertBlock()->getParent());
}

llvm::CallInst* ExprEmitter::CallHost(const char* symbol, llvm::Type* result,
                                      llvm::ArrayRef<llvm::Value*> args) {
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* arg : args) types.push_back(arg->getType());
  return ir_.CreateCall(
      module_.getOrInsertFunction(symbol, llvm::FunctionType::get(result, types, false)), args);
}

std::pair<llvm::Value*, llvm::Value*> ExprEmitter::SiteOf(const Object& node) {
  sites_.emplace_back(&node);
  return {module_.getOrInsertGlobal(kSitesSymbol, ir_.getInt8Ty()),
          ir_.getInt64(sites_.size() - 1)};
}

llvm::Value* ExprEmitter::Emit(const PrimExpr& expr) {
  return DispatchExpr(expr, [&](const auto& node) { return this->Visit(node); });
}

llvm::Value* ExprEmitter::EmitWide(const PrimExpr& expr) {
  return ir_.CreateIntCast(Emit(expr), ir_.getInt64Ty(), expr->dtype.is_signed());
}

void ExprEmitter::EmitGuard(llvm::Value* ok, const Object& site, llvm::Value* value,
                            llvm::Value* limit) {
  llvm::BasicBlock* passed = NewBlock("passed");
  llvm::BasicBlock* failed = NewBlock("failed");
  ir_.CreateCondBr(ok, passed, failed);
  ir_.SetInsertPoint(failed);
  const auto [table, index] = SiteOf(site);
  CallHost(kFailSymbol, ir_.getVoidTy(), {table, index, value, limit})->setDoesNotReturn();
  ir_.CreateUnreachable();
  ir_.SetInsertPoint(passed);
}

// The variables of unrolled loops are numbers by now, and are added last. LLVM then sees that the
// copies of a statement differ by constants, and can keep their elements in registers. As in TVM,
// an index has 32 bits if that is enough.
llvm::Value* ExprEmitter::EmitIndex(const Buffer& buffer, const PrimExpr& index) {
  if (checks_ == Checks::kOn) return Emit(index);
  const arith::AffineForm whole(index);
  arith::AffineForm form = arith::AffineForm::Constant(whole.constant);
  bool is_narrow = ConstantInt(buffer->shape[0]).value_or(INT64_MAX) < INT32_MAX / 2;
  for (const auto& [atom, coefficient] : whole.terms) {
    const auto value = values_.find(atom.As<VarNode>());
    const auto* number = value != values_.end() && atom->dtype.is_signed()
                             ? llvm::dyn_cast<llvm::ConstantInt>(value->second)
                             : nullptr;
    form.Add(number != nullptr ? arith::AffineForm::Constant(number->getSExtValue())
                               : arith::AffineForm::Atom(atom),
             coefficient);
    is_narrow = is_narrow && atom->dtype.bits() <= 32;
  }
  return EmitWide(form.Build(DataType::Int(is_narrow ? 32 : 64)));
}

// One address if the lanes are neighbours in memory, and else one for each lane, as in TVM's code.
llvm::SmallVector<llvm::Value*> ExprEmitter::Addresses(const Buffer& buffer,
                                                       const PrimExpr& index) {
  const auto at = [&](llvm::Value* element) {
    return ir_.CreateInBoundsGEP(StorageTypeOf(buffer->dtype), values_.at(buffer->data.get()),
                                 element);
  };
  const int lanes = index->dtype.lanes();
  if (lanes == 1) return {at(EmitIndex(buffer, index))};
  llvm::SmallVector<llvm::Value*> addresses;
  const auto* ramp = index.As<CallNode>();
  if (ramp == nullptr || ramp->op != Intrinsic::kRamp || !ConstantInt(ramp->args[1])) {
    llvm::Value* indices = Emit(index);
    for (int lane = 0; lane < lanes; ++lane)
      addresses.push_back(at(ir_.CreateExtractElement(indices, lane)));
    return addresses;
  }
  const int64_t stride = ConstantInt(ramp->args[1]).value_or(0);
  addresses.push_back(at(EmitIndex(buffer, ramp->args[0])));
  for (int lane = 1; lane < lanes && stride != 1; ++lane)
    addresses.push_back(
        ir_.CreateConstInBoundsGEP1_64(StorageTypeOf(buffer->dtype), addresses[0], lane * stride));
  return addresses;
}

void ExprEmitter::EmitStore(const BufferStoreNode& store) {
  llvm::Value* value = ToStorage(Emit(store.value), store.value->dtype);
  const llvm::Align alignment(store.buffer->dtype.bytes());
  const llvm::SmallVector<llvm::Value*> addresses = Addresses(store.buffer, store.indices[0]);
  for (size_t lane = 0; lane < addresses.size(); ++lane)
    ir_.CreateAlignedStore(addresses.size() > 1 ? ir_.CreateExtractElement(value, lane) : value,
                           addresses[lane], alignment);
}

llvm::Value* ExprEmitter::Splat(llvm::Value* value, DataType dtype) {
  return dtype.lanes() > 1 && !value->getType()->isVectorTy()
             ? ir_.CreateVectorSplat(dtype.lanes(), value)
             : value;
}

llvm::Value* ExprEmitter::FromLanes(llvm::Type* type,
                                    llvm::function_ref<llvm::Value*(unsigned)> lane) {
  llvm::Value* vector = llvm::PoisonValue::get(type);
  for (unsigned i = 0; i < llvm::cast<llvm::FixedVectorType>(type)->getNumElements(); ++i)
    vector = ir_.CreateInsertElement(vector, lane(i), i);
  return vector;
}

llvm::Value* ExprEmitter::Visit(const PrimExprNode& node) {
  throw MisuseError("{} cannot be compiled", node.GetTypeKey());
}

llvm::Value* ExprEmitter::Visit(const IntImmNode& node) {
  return llvm::ConstantInt::get(TypeOf(node.dtype), node.value, node.dtype.is_signed());
}

llvm::Value* ExprEmitter::Visit(const FloatImmNode& node) {
  return llvm::ConstantFP::get(TypeOf(node.dtype), RoundFloat(node.value, node.dtype));
}

llvm::Value* ExprEmitter::Visit(const VarNode& node) { return values_.at(&node); }

llvm::Value* ExprEmitter::Visit(const BufferLoadNode& node) {
  const llvm::SmallVector<llvm::Value*> addresses = Addresses(node.buffer, node.indices[0]);
  llvm::Type* type = StorageTypeOf(node.dtype);
  const llvm::Align alignment(node.buffer->dtype.bytes());
  llvm::Value* value =
      addresses.size() == 1
          ? ir_.CreateAlignedLoad(type, addresses[0], alignment)
          : FromLanes(type, [&](unsigned lane) {
              return ir_.CreateAlignedLoad(type->getScalarType(), addresses[lane], alignment);
            });
  return FromStorage(value, node.dtype);
}

llvm::Value* ExprEmitter::Visit(const CheckNode& node) {
  // An index read from uninitialised memory must be one value for the check and the access.
  llvm::Value* value = ir_.CreateFreeze(Emit(node.value));
  llvm::Value* wide = ir_.CreateIntCast(value, ir_.getInt64Ty(), node.dtype.is_signed());
  llvm::Value* limit = node.limit ? EmitWide(node.limit) : wide;
  EmitGuard(node.limit ? ir_.CreateAnd(ir_.CreateIsNotNeg(wide), ir_.CreateICmpSLT(wide, limit))
                       : ir_.CreateIsNotNull(wide),
            node, wide, limit);
  return value;
}

llvm::Value* ExprEmitter::Visit(const CastNode& node) {
  const DataType from = node.value->dtype;
  const DataType to = node.dtype.element();
  llvm::Value* value = Splat(Emit(node.value), node.dtype);
  llvm::Type* type = TypeOf(node.dtype);
  if (!from.is_float()) {
    if (to.is_float())
      return from.is_signed() ? ir_.CreateSIToFP(value, type) : ir_.CreateUIToFP(value, type);
    return to.is_bool() ? ir_.CreateIsNotNull(value)
                        : ir_.CreateIntCast(value, type, from.is_signed());
  }
  if (to.is_float()) return ir_.CreateFPCast(value, type);
  if (to.is_bool()) return ir_.CreateFCmpUNE(value, llvm::ConstantFP::get(value->getType(), 0));
  if (to == DataType::UInt(64)) return ir_.CreateFreeze(ir_.CreateFPToUI(value, type));
  // Through a signed type that holds every result, so that narrow types wrap as they do in C.
  const bool fits_int32 = to.bits() < 32 || to == DataType::Int(32);
  return ir_.CreateTrunc(
      ir_.CreateFreeze(ir_.CreateFPToSI(value, type->getWithNewBitWidth(fits_int32 ? 32 : 64))),
      type);
}

// Evaluates one side only, unless each lane chooses for itself. LLVM makes it a select wherever
// that is safe.
llvm::Value* ExprEmitter::Choose(const PrimExpr& condition, const PrimExpr& if_true,
                                 const PrimExpr& if_false) {
  llvm::Value* test = Emit(condition);
  if (condition->dtype.lanes() > 1) {
    llvm::Value* chosen = Splat(Emit(if_true), condition->dtype);
    return ir_.CreateSelect(test, chosen, Splat(Emit(if_false), condition->dtype));
  }
  const std::array sides{std::pair(NewBlock("true"), if_true),
                         std::pair(NewBlock("false"), if_false)};
  llvm::BasicBlock* chosen = NewBlock("chosen");
  ir_.CreateCondBr(test, sides[0].first, sides[1].first);
  ir_.SetInsertPoint(chosen);
  llvm::PHINode* result = ir_.CreatePHI(TypeOf(if_true->dtype), 2);
  for (const auto& [block, expr] : sides) {
    ir_.SetInsertPoint(block);
    llvm::Value* value = Emit(expr);
    result->addIncoming(value, ir_.GetInsertBlock());
    ir_.CreateBr(chosen);
  }
  ir_.SetInsertPoint(chosen);
  return result;
}

llvm::Value* ExprEmitter::Visit(const BinaryNode& node) {
  if (IsLogical(node.op) && node.a->dtype == node.b->dtype && CanSpeculate(node.b)) {
    llvm::Value* a = Emit(node.a);
    return node.op == BinaryOp::kAnd ? ir_.CreateLogicalAnd(a, Emit(node.b))
                                     : ir_.CreateLogicalOr(a, Emit(node.b));
  }
  if (node.op == BinaryOp::kAnd) return Choose(node.a, node.b, Cast(node.dtype, BoolImm(false)));
  if (node.op == BinaryOp::kOr) return Choose(node.a, Cast(node.dtype, BoolImm(true)), node.b);
  const DataType dtype = node.a->dtype;
  // One instruction, as in TVM's code, which matters to LLVM's estimates of a loop's size.
  for (const auto& [side, addend] : {std::pair(node.b, node.a), std::pair(node.a, node.b)}) {
    const auto* product = side.As<BinaryNode>();
    if (node.op == BinaryOp::kAdd && dtype.is_float() && product != nullptr &&
        product->op == BinaryOp::kMul)
      return ir_.CreateIntrinsic(llvm::Intrinsic::fmuladd, {TypeOf(dtype)},
                                 {Emit(product->a), Emit(product->b), Emit(addend)});
  }
  llvm::Value* a = Emit(node.a);
  llvm::Value* b = Emit(node.b);
  if (IsComparison(node.op)) return ir_.CreateCmp(Predicate(node.op, dtype), a, b);
  if (node.op == BinaryOp::kMin || node.op == BinaryOp::kMax) {
    return ir_.CreateSelect(
        ir_.CreateCmp(Predicate(node.op == BinaryOp::kMin ? BinaryOp::kLt : BinaryOp::kGt, dtype),
                      a, b),
        a, b);
  }
  return dtype.is_float() ? FloatOp(node.op, a, b) : IntegerOp(node.op, a, b, dtype);
}

llvm::Value* ExprEmitter::IntegerOp(BinaryOp op, llvm::Value* a, llvm::Value* b, DataType dtype) {
  const bool is_signed = dtype.is_signed();
  // As in TVM, signed indices do not overflow. A check must not rest on that promise.
  const bool no_wrap = is_signed && dtype.bits() >= 32 && checks_ == Checks::kOff;
  switch (op) {
    case BinaryOp::kAdd:
      return ir_.CreateAdd(a, b, "", false, no_wrap);
    case BinaryOp::kSub:
      return ir_.CreateSub(a, b, "", false, no_wrap);
    case BinaryOp::kMul:
      return ir_.CreateMul(a, b, "", false, no_wrap);
    case BinaryOp::kDiv:
      return is_signed ? ir_.CreateSDiv(a, b) : ir_.CreateUDiv(a, b);
    case BinaryOp::kMod:
      return is_signed ? ir_.CreateSRem(a, b) : ir_.CreateURem(a, b);
    case BinaryOp::kFloorDiv:
      return is_signed ? FlooredOp(op, a, b) : ir_.CreateUDiv(a, b);
    case BinaryOp::kFloorMod:
      return is_signed ? FlooredOp(op, a, b) : ir_.CreateURem(a, b);
    case BinaryOp::kBitAnd:
      return ir_.CreateAnd(a, b);
    case BinaryOp::kBitOr:
      return ir_.CreateOr(a, b);
    case BinaryOp::kBitXor:
      return ir_.CreateXor(a, b);
    default:
      break;
  }
  llvm::Value* count = ir_.CreateAnd(b, dtype.bits() - 1);
  if (op == BinaryOp::kShiftLeft) return ir_.CreateShl(a, count);
  return is_signed ? ir_.CreateAShr(a, count) : ir_.CreateLShr(a, count);
}

llvm::Value* ExprEmitter::FlooredOp(BinaryOp op, llvm::Value* a, llvm::Value* b) {
  const bool quotient = op == BinaryOp::kFloorDiv;
  const llvm::APInt* constant = nullptr;
  const bool positive = llvm::PatternMatch::match(b, llvm::PatternMatch::m_APInt(constant)) &&
                        constant->isStrictlyPositive();
  if (positive && constant->isPowerOf2()) {
    return quotient ? ir_.CreateAShr(a, constant->logBase2()) : ir_.CreateAnd(a, *constant - 1);
  }
  // Truncation is one too high when it leaves a remainder whose sign is not the divisor's.
  llvm::Value* remainder = ir_.CreateSRem(a, b);
  llvm::Value* adjust = positive ? ir_.CreateIsNeg(remainder)
                                 : ir_.CreateAnd(ir_.CreateIsNotNull(remainder),
                                                 ir_.CreateIsNeg(ir_.CreateXor(remainder, b)));
  if (quotient) return ir_.CreateSub(ir_.CreateSDiv(a, b), ir_.CreateZExt(adjust, a->getType()));
  return ir_.CreateSelect(adjust, ir_.CreateAdd(remainder, b), remainder);
}

llvm::Value* ExprEmitter::FloatOp(BinaryOp op, llvm::Value* a, llvm::Value* b) {
  switch (op) {
    case BinaryOp::kAdd:
      return Fusable(ir_.CreateFAdd(a, b));
    case BinaryOp::kSub:
      return Fusable(ir_.CreateFSub(a, b));
    case BinaryOp::kMul:
      return Fusable(ir_.CreateFMul(a, b));
    case BinaryOp::kDiv:
      return ir_.CreateFDiv(a, b);
    case BinaryOp::kMod:
      return ir_.CreateFRem(a, b);
    default:
      break;
  }
  llvm::Value* floored = ir_.CreateUnaryIntrinsic(llvm::Intrinsic::floor, ir_.CreateFDiv(a, b));
  return op == BinaryOp::kFloorDiv ? floored : ir_.CreateFSub(a, ir_.CreateFMul(floored, b));
}

// From two exponentials, which is what it costs in TVM's code; the C library's takes three times
// as long. Near zero, where that would lose digits, from the start of its series.
llvm::Value* ExprEmitter::Tanh(llvm::Value* x) {
  const auto number = [&](double value) { return llvm::ConstantFP::get(x->getType(), value); };
  const auto of_positive = [&](double sign) {
    llvm::Value* small =
        MathFunction(Intrinsic::kExp, ir_.CreateFMul(x, number(-2 * sign)), nullptr);
    return ir_.CreateFDiv(ir_.CreateFSub(number(1), small), ir_.CreateFAdd(number(1), small));
  };
  llvm::Value* positive = of_positive(1);
  llvm::Value* far =
      ir_.CreateSelect(ir_.CreateFCmpOGE(x, number(0)), positive, ir_.CreateFNeg(of_positive(-1)));
  llvm::Value* square = ir_.CreateFMul(x, x);
  llvm::Value* near =
      ir_.CreateFMul(x, ir_.CreateFAdd(number(1), ir_.CreateFMul(square, number(-1.0 / 3))));
  return ir_.CreateSelect(ir_.CreateFCmpOLT(square, number(0x1p-9)), near, far);
}

llvm::Value* ExprEmitter::MathFunction(Intrinsic op, llvm::Value* x, llvm::Value* y) {
  llvm::Type* type = x->getType();
  if (module_.getModuleFlag(kFromOperators) != nullptr) {
    if (llvm::Value* inlined = InlineMaths(ir_, op, x)) return inlined;
  }
  if (llvm::Value* wide = CallVectorMaths(ir_, fmt::format("{}f", ToString(op)), x)) return wide;
  llvm::Value* one = llvm::ConstantFP::get(type, 1);
  const auto intrinsic = [&](llvm::Intrinsic::ID id) { return ir_.CreateUnaryIntrinsic(id, x); };
  switch (op) {
    case Intrinsic::kExp:
      return intrinsic(llvm::Intrinsic::exp);
    case Intrinsic::kExp2:
      return intrinsic(llvm::Intrinsic::exp2);
    case Intrinsic::kLog:
      return intrinsic(llvm::Intrinsic::log);
    case Intrinsic::kLog2:
      return intrinsic(llvm::Intrinsic::log2);
    case Intrinsic::kSqrt:
      return intrinsic(llvm::Intrinsic::sqrt);
    case Intrinsic::kSin:
      return intrinsic(llvm::Intrinsic::sin);
    case Intrinsic::kCos:
      return intrinsic(llvm::Intrinsic::cos);
    case Intrinsic::kTanh:
      return type->getScalarType()->isDoubleTy() ? intrinsic(llvm::Intrinsic::tanh) : Tanh(x);
    case Intrinsic::kFloor:
      return intrinsic(llvm::Intrinsic::floor);
    case Intrinsic::kCeil:
      return intrinsic(llvm::Intrinsic::ceil);
    case Intrinsic::kTrunc:
      return intrinsic(llvm::Intrinsic::trunc);
    case Intrinsic::kRoundTiesAway:
      return intrinsic(llvm::Intrinsic::round);
    case Intrinsic::kRoundTiesEven:
      return intrinsic(llvm::Intrinsic::nearbyint);
    case Intrinsic::kPow:
      return ir_.CreateBinaryIntrinsic(llvm::Intrinsic::pow, x, y);
    case Intrinsic::kRsqrt:
      return ir_.CreateFDiv(one, intrinsic(llvm::Intrinsic::sqrt));
    case Intrinsic::kSigmoid:
      return ir_.CreateFDiv(
          one, ir_.CreateFAdd(one, MathFunction(Intrinsic::kExp, ir_.CreateFNeg(x), nullptr)));
    default:
      break;
  }
  if (type->isVectorTy()) {
    return FromLanes(type, [&](unsigned lane) {
      return MathFunction(op, ir_.CreateExtractElement(x, lane),
                          y != nullptr ? ir_.CreateExtractElement(y, lane) : nullptr);
    });
  }
  // The rest have the same names in TVMScript and in C.
  const std::string name = fmt::format("{}{}", ToString(op), type->isDoubleTy() ? "" : "f");
  llvm::CallInst* call =
      y != nullptr ? CallHost(name.c_str(), type, {x, y}) : CallHost(name.c_str(), type, {x});
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  return call;
}

llvm::Value* ExprEmitter::VectorCall(const CallNode& node) {
  const Array<PrimExpr>& args = node.args;
  llvm::Type* type = TypeOf(node.dtype);
  if (const ProcessorIntrinsic* intrinsic = IntrinsicOf(node)) {
    llvm::Function* function = llvm::Intrinsic::getOrInsertDeclaration(
        &module_, llvm::Intrinsic::lookupIntrinsicID(intrinsic->name));
    llvm::SmallVector<llvm::Value*> operands;
    for (const llvm::Argument& param : function->args())
      operands.push_back(ir_.CreateBitCast(Emit(args[param.getArgNo() + 1]), param.getType()));
    return ir_.CreateCall(function, operands);
  }
  if (node.op == Intrinsic::kShuffle) {
    llvm::SmallVector<llvm::Value*> lanes;
    const size_t picks = args.size() - node.dtype.lanes();
    for (size_t i = 1; i < picks; ++i) {
      llvm::Value* vector = Emit(args[i]);
      for (int lane = 0; lane < args[i]->dtype.lanes(); ++lane)
        lanes.push_back(args[i]->dtype.lanes() > 1 ? ir_.CreateExtractElement(vector, lane)
                                                   : vector);
    }
    const auto pick = [&](unsigned lane) {
      return lanes[ConstantInt(args[picks + lane]).value_or(0)];
    };
    return type->isVectorTy() ? FromLanes(type, pick) : pick(0);
  }
  if (node.op == Intrinsic::kBroadcast || !type->isVectorTy())
    return Splat(Emit(args[0]), node.dtype);
  llvm::Value* first = Splat(Emit(args[0]), node.dtype);
  llvm::Value* steps = FromLanes(
      type, [&](unsigned lane) { return Emit(args[1] * Cast(args[1]->dtype, IntImm(lane))); });
  return node.dtype.is_float() ? ir_.CreateFAdd(first, steps) : ir_.CreateAdd(first, steps);
}

llvm::Value* ExprEmitter::Visit(const CallNode& node) {
  if (node.op >= Intrinsic::kRamp && node.op <= Intrinsic::kProcessor) return VectorCall(node);
  if (IsConditional(node.op)) return Choose(node.args[0], node.args[1], node.args[2]);
  llvm::Value* x = Emit(node.args[0]);
  if (IsMathFunction(node.op)) {
    // The C library has no half-precision functions.
    llvm::Type* wide =
        TypeOf(DataType::Float(std::max(node.dtype.bits(), 32)).WithLanes(node.dtype.lanes()));
    llvm::Value* y = node.args.size() > 1 ? ir_.CreateFPCast(Emit(node.args[1]), wide) : nullptr;
    return ir_.CreateFPCast(MathFunction(node.op, ir_.CreateFPCast(x, wide), y), x->getType());
  }
  switch (node.op) {
    case Intrinsic::kAbs:
      if (node.dtype.is_float()) return ir_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, x);
      return node.dtype.is_signed()
                 ? ir_.CreateBinaryIntrinsic(llvm::Intrinsic::abs, x, ir_.getFalse())
                 : x;
    case Intrinsic::kNot:
    case Intrinsic::kBitNot:
      return ir_.CreateNot(x);
    case Intrinsic::kReinterpret:
      return FromStorage(
          ir_.CreateBitCast(ToStorage(x, node.args[0]->dtype), StorageTypeOf(node.dtype)),
          node.dtype);
    case Intrinsic::kPopcount:
      return ir_.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, x);
    case Intrinsic::kClz:
      return ir_.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, x, ir_.getFalse());
    case Intrinsic::kAssume:
    case Intrinsic::kLikely:
      return x;
    default:
      throw MisuseError("T.{} cannot be compiled", ToString(node.op));
  }
}

}  // namespace loopscope::llvm_backend
