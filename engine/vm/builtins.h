#pragma once

#include <vector>

#include "object/packed_value.h"

namespace loopscope {

/// A tuple while a program runs. The builtins, registered as `vm.builtin.*`, make and read them.
struct VMTupleNode : Object {
  std::vector<RetValue> fields;

  LOOPSCOPE_FINAL_OBJECT("runtime.VMTuple", VMTupleNode, Object);
};

}  // namespace loopscope
