#pragma once

#include <string_view>

#include "ir/expr.h"

namespace loopscope::inline ir {

/// An instruction that a kernel calls by its name in LLVM, as TVM's `tensorize` makes it do.
///
/// All are integer dot products. Each lane of the result is the sum of the products of as many
/// neighbouring lanes of the last two operands as fit in it.
struct ProcessorIntrinsic {
  std::string_view name;
  std::string_view feature;  ///< What the processor needs, as /proc/cpuinfo calls it.
  DataType result;
  DataType left;
  DataType right;
  bool accumulates = false;  ///< A first operand, of the result's type, is added.
  bool saturates = false;
};

/// Null if `call` is not a `T.call_llvm_pure_intrin`.
const ProcessorIntrinsic* IntrinsicOf(const CallNode& call);

/// A call whose first argument is the name. Each operand, and the result, may have any type of the
/// right size. An unknown name is an input error.
PrimExpr CallProcessorIntrinsic(DataType result, std::string_view name,
                                const Array<PrimExpr>& operands);

bool ProcessorHas(const ProcessorIntrinsic& intrinsic);

}  // namespace loopscope::inline ir
