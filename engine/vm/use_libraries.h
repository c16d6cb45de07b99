#pragma once

#include <map>

#include "backend/library.h"
#include "vm/bytecode.h"

namespace loopscope::inline vm {

/// What a kernel is in a library's terms.
struct PrimitiveCall {
  Primitive primitive;  ///< With the layouts that the kernel's own tensors have.
  /// Of its operands and then its result, among a call's `args` followed by its `primitive_args`.
  std::vector<size_t> positions;
};

struct LibraryChoice {
  PrimitiveCall call;
  Library* library = nullptr;
  LibraryKernel kernel;
};

/// Has libraries stand in for the kernels with these function indices.
///
/// A result stays in the layout that its library chose. It is permuted when a call needs it in
/// another, once for each layout. Calls that only prepared the inputs of the kernels are dropped.
Executable UseLibraries(Executable executable,
                        const std::map<size_t, const LibraryChoice*>& choices);

}  // namespace loopscope::inline vm
