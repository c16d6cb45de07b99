#include "plugins/llvm/inline_maths.h"

#include <numbers>
#include <ranges>

// The coefficients are minimax fits, from the lowest power up.

namespace loopscope::llvm_backend {
namespace {

class MathsWriter {
 public:
  MathsWriter(llvm::IRBuilder<>& ir, llvm::Type* type) : ir_(ir), type_(type) {}

  // x = n ln 2 + r, with |r| <= ln 2 / 2, so exp(x) = 2^n exp(r).
  llvm::Value* Exp(llvm::Value* given) {
    constexpr double kAllZero = -104;
    constexpr double kAllInfinite = 89;
    // Adding this leaves a whole number in the low bits of a float.
    constexpr double kRounder = 0x1.8p23;
    // Its product with n is exact.
    constexpr double kShortLn2 = 0x1.62e4p-1;
    llvm::Value* vanishes = ir_.CreateFCmpOLT(given, Number(kAllZero));
    llvm::Value* x = ir_.CreateSelect(vanishes, Number(0), AtMost(given, kAllInfinite));
    llvm::Value* rounded = MultiplyAdd(x, Number(std::numbers::log2e), Number(kRounder));
    llvm::Value* n = ir_.CreateFSub(rounded, Number(kRounder));
    llvm::Value* r = MultiplyAdd(n, Number(kShortLn2 - std::numbers::ln2),
                                 MultiplyAdd(n, Number(-kShortLn2), x));
    llvm::Value* result =
        Polynomial(r, {1, 1, 0.499999934, 0.1666652, 0.0416683958, 0.00836879693, 0.00138144333});
    // In two factors, since 2^n itself may be out of range.
    llvm::Type* integers = type_->getWithNewType(ir_.getInt32Ty());
    llvm::Value* whole = ir_.CreateSub(ir_.CreateBitCast(rounded, integers),
                                       ir_.CreateBitCast(Number(kRounder), integers));
    llvm::Value* half = ir_.CreateAShr(whole, 1);
    for (llvm::Value* exponent : {half, ir_.CreateSub(whole, half)}) {
      llvm::Value* bits =
          ir_.CreateShl(ir_.CreateAdd(exponent, llvm::ConstantInt::get(integers, 127)), 23);
      result = ir_.CreateFMul(result, ir_.CreateBitCast(bits, type_));
    }
    return ir_.CreateSelect(vanishes, Number(0), result);
  }

  // Away from 0 it is 1 - 1 / P(|x| - 1)^8. That keeps the digits of the small term, which are all
  // that is left of a GELU for a negative x.
  llvm::Value* Erf(llvm::Value* x) {
    llvm::Value* size = AtMost(ir_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, x), 4);
    llvm::Value* near =
        ir_.CreateFMul(size, Polynomial(ir_.CreateFMul(size, size),
                                        {1.12837917, -0.376126258, 0.112835851, -0.0268538113,
                                         0.00518832624, -0.000801017956, 7.8538104e-05}));
    llvm::Value* power =
        Polynomial(ir_.CreateFSub(size, Number(1)),
                   {1.2601122, 0.415665072, 0.201507633, 0.0570485427, 0.017713318, 0.000695568701,
                    0.0033731485, -0.000903632465, 0.000232205435});
    for (int squarings = 0; squarings < 3; ++squarings) power = ir_.CreateFMul(power, power);
    llvm::Value* far = ir_.CreateFSub(Number(1), ir_.CreateFDiv(Number(1), power));
    return ir_.CreateBinaryIntrinsic(
        llvm::Intrinsic::copysign, ir_.CreateSelect(ir_.CreateFCmpOLT(size, Number(1)), near, far),
        x);
  }

  // x P(x^2) / Q(x^2), up to where it rounds to 1.
  llvm::Value* Tanh(llvm::Value* x) {
    constexpr double kAllOne = 8.7;
    llvm::Value* size = ir_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, x);
    llvm::Value* square = ir_.CreateFMul(size, size);
    llvm::Value* ratio = ir_.CreateFDiv(
        ir_.CreateFMul(size, Polynomial(square, {1, 0.134004667, 0.00351874484, 2.0993848e-05,
                                                 1.38976555e-08})),
        Polynomial(square, {1, 0.467337877, 0.0259648971, 0.000332364929, 7.99653662e-07}));
    llvm::Value* value =
        ir_.CreateSelect(ir_.CreateFCmpOGE(size, Number(kAllOne)), Number(1), AtMost(ratio, 1));
    return ir_.CreateBinaryIntrinsic(llvm::Intrinsic::copysign, value, x);
  }

 private:
  llvm::Value* Number(double value) const { return llvm::ConstantFP::get(type_, value); }

  llvm::Value* AtMost(llvm::Value* x, double limit) {
    return ir_.CreateSelect(ir_.CreateFCmpOLT(Number(limit), x), Number(limit), x);
  }

  llvm::Value* MultiplyAdd(llvm::Value* a, llvm::Value* b, llvm::Value* c) {
    return ir_.CreateIntrinsic(llvm::Intrinsic::fmuladd, {type_}, {a, b, c});
  }

  llvm::Value* Polynomial(llvm::Value* x, std::initializer_list<double> coefficients) {
    llvm::Value* sum = nullptr;
    for (const double one : std::views::reverse(coefficients))
      sum = sum == nullptr ? Number(one) : MultiplyAdd(sum, x, Number(one));
    return sum;
  }

  llvm::IRBuilder<>& ir_;
  llvm::Type* type_;
};

}  // namespace

llvm::Value* InlineMaths(llvm::IRBuilder<>& ir, Intrinsic function, llvm::Value* x) {
  if (!x->getType()->getScalarType()->isFloatTy()) return nullptr;
  MathsWriter writer(ir, x->getType());
  switch (function) {
    case Intrinsic::kExp:
      return writer.Exp(x);
    case Intrinsic::kErf:
      return writer.Erf(x);
    case Intrinsic::kTanh:
      return writer.Tanh(x);
    default:
      return nullptr;
  }
}

}  // namespace loopscope::llvm_backend
