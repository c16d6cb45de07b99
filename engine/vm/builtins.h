#pragma once

#include <vector>

#include "object/packed_value.h"
#include "runtime/ndarray.h"

namespace loopscope::inline vm {

/// A tuple while a program runs. The builtins, registered as `vm.builtin.*`, make and read them.
struct VMTupleNode : Object {
  std::vector<RetValue> fields;

  LOOPSCOPE_FINAL_OBJECT("runtime.VMTuple", VMTupleNode, Object);
};

/// `args` is a tensor type, which gives the dtype, and then the extents.
std::pair<DataType, Shape> TypeFromArguments(PackedArgs args);

}  // namespace loopscope::inline vm
