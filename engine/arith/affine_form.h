#pragma once

#include <cstdint>
#include <vector>

#include "ir/expr.h"

namespace loopscope::arith {

/// Whether values of this type are taken never to overflow, as in TVM: int32 and int64.
inline bool IsIndexType(DataType type) {
  return type.is_signed() && type.bits() >= 32 && type.lanes() == 1;
}

/// An integer expression as a constant plus multiples of atoms. An atom is any part that is not a
/// sum: a variable, a quotient, a load, or a product of two variables.
///
///     (i * 4 + j) * 2 - i + n // 8 + 3    has the constant 3 and the terms 7 i, 2 j and 1 (n // 8)
///
/// The form looks through the arithmetic of index types and through casts that widen them. Two
/// loads are never the same atom, since memory may change between them.
struct AffineForm {
  struct Term {
    PrimExpr atom;
    int64_t coefficient = 0;  ///< Never 0.
  };

  AffineForm() = default;
  explicit AffineForm(const PrimExpr& expr);
  static AffineForm Constant(int64_t value);
  /// A form with `atom` as its only term, even if that is a sum.
  static AffineForm Atom(const PrimExpr& atom);

  void Add(const PrimExpr& atom, int64_t coefficient);
  void Add(const AffineForm& other, int64_t factor = 1);

  int64_t CoefficientOf(const PrimExpr& atom) const;
  /// How much the value grows when `var` grows by one. Nothing if `var` is inside an atom.
  std::optional<int64_t> Stride(const Var& var) const;
  bool operator==(const AffineForm& other) const;

  PrimExpr Build(DataType type) const;

  int64_t constant = 0;
  std::vector<Term> terms;
};

AffineForm operator-(AffineForm a, const AffineForm& b);

}  // namespace loopscope::arith
