#include "plugins/llvm/inline_maths.h"

#include <numbers>
#include <ranges>

// The coefficients are minimax fits of the relative error, from the lowest power up.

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

  // x P(x^2) / Q(x^2), for an odd function that is 1 from `limit` on.
  llvm::Value* Saturating(llvm::Value* x, double limit, std::initializer_list<double> p,
                          std::initializer_list<double> q) {
    llvm::Value* size = ir_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, x);
    llvm::Value* square = ir_.CreateFMul(size, size);
    llvm::Value* ratio =
        ir_.CreateFDiv(ir_.CreateFMul(size, Polynomial(square, p)), Polynomial(square, q));
    llvm::Value* value =
        ir_.CreateSelect(ir_.CreateFCmpOGE(size, Number(limit)), Number(1), AtMost(ratio, 1));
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
      return writer.Saturating(
          x, 3.85,
          {1.12837911, 0.187900156, 0.0524800234, 0.00367403263, 0.000285676564, 2.10825533e-06},
          {1, 0.499855042, 0.113129966, 0.0147850979, 0.00114552467, 3.87317523e-05});
    case Intrinsic::kTanh:
      return writer.Saturating(x, 8.7,
                               {1, 0.134004667, 0.00351874484, 2.0993848e-05, 1.38976555e-08},
                               {1, 0.467337877, 0.0259648971, 0.000332364929, 7.99653662e-07});
    default:
      return nullptr;
  }
}

}  // namespace loopscope::llvm_backend
