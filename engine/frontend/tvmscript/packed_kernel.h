#pragma once

#include <optional>
#include <vector>

#include "frontend/python/syntax_tree.h"

namespace loopscope::inline frontend::tvmscript {

/// A kernel as it was before TVM's `MakePackedAPI` gave it a calling convention.
///
///     def f(self_handle: T.handle, args: T.handle, num_args: T.int32, result: T.handle):
///         A_handle: T.let[T.handle] = ... T.tvm_struct_get(args, 0, 15, ...)
///         assert ...
///         A = T.decl_buffer((8,), data=... A_handle ...)
///         with T.attr({"compute_scope": "f_compute_"}):
///             body
///
/// becomes `def f(A: T.Buffer((8,))): body`. The checks are dropped, since every call checks its
/// arguments anyway. What later passes did to the body is undone too: a workspace is an allocation
/// again, and LLVM's and the C library's maths functions have their names in `T`.
struct UnpackedKernel {
  python::Statement function;
  /// The sizes and strides that were read from the arguments, each with its type.
  std::vector<python::Parameter> sizes;
};

/// Nothing unless `function` has that form.
std::optional<UnpackedKernel> UnpackKernel(const python::Statement& function);

}  // namespace loopscope::inline frontend::tvmscript
