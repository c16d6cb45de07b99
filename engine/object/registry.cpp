#include "object/registry.h"

#include <map>
#include <mutex>

namespace loopscope::inline object {
namespace {

struct FunctionTable {
  std::mutex mutex;
  std::map<std::string, PackedFunc> functions;
};

// Never destroyed, because its functions may belong to plugins whose statics are already gone.
FunctionTable& Functions() {
  static auto* const table = new FunctionTable;
  return *table;
}

}  // namespace

bool Registry::Register(const std::string& name, PackedFunc function) {
  const std::scoped_lock lock(Functions().mutex);
  if (!Functions().functions.emplace(name, std::move(function)).second) {
    throw MisuseError("the function {} is already registered", name);
  }
  return true;
}

PackedFunc Registry::Get(const std::string& name) {
  const std::scoped_lock lock(Functions().mutex);
  const auto found = Functions().functions.find(name);
  return found == Functions().functions.end() ? PackedFunc() : found->second;
}

bool Registry::Remove(const std::string& name) {
  const std::scoped_lock lock(Functions().mutex);
  return Functions().functions.erase(name) != 0;
}

std::vector<std::string> Registry::ListNames() {
  const std::scoped_lock lock(Functions().mutex);
  std::vector<std::string> names;
  for (const auto& [name, function] : Functions().functions) names.push_back(name);
  return names;
}

}  // namespace loopscope::inline object
