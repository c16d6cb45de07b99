#pragma once

#include "ops/tensor.h"

// A reduction and its epilogue as one call of a library, which can stand in for their kernel.

namespace loopscope::ops {

struct LibraryForm {
  Primitive primitive;
  std::vector<Tensor> operands;  ///< One for each of the primitive's.
};

Layout LayoutOf(const Tensor& tensor);

/// Says that a library could work out `reduction` so. Only work for a run is noted, on the
/// types that a `Primitive` has.
Tensor WithLibraryForm(Tensor reduction, LibraryForm form);

/// The tensor that `tensor` only rearranges, if that has no formula itself; else null.
Tensor ViewedTensor(const Tensor& tensor);

/// `form`, which gives `last`, with the steps that give `next`; or nothing if no library has those.
std::optional<LibraryForm> Continued(LibraryForm form, const Tensor& last, const Tensor& next);

/// An operand of a product, with the leading axes that make up `rank`. Transposed weights are read
/// where they are.
void AddMatrix(LibraryForm& form, const Tensor& matrix, int64_t rank);

}  // namespace loopscope::ops
