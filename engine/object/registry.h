#pragma once

#include <string>
#include <vector>

#include "object/packed_func.h"

namespace loopscope::inline object {

/// The process-wide table of named functions: VM builtins and timer factories. Thread-safe.
class Registry {
 public:
  /// A name that is taken is an error. Returns true, so that it can initialise a static.
  static bool Register(const std::string& name, PackedFunc function);

  template <class TCallable>
  static bool RegisterTyped(const std::string& name, TCallable callable) {
    return Register(name, PackTyped(std::move(callable), name));
  }

  /// The function, or a null one.
  static PackedFunc Get(const std::string& name);
  static bool Remove(const std::string& name);
  static std::vector<std::string> ListNames();
};

}  // namespace loopscope::inline object
