#include "frontend/program.h"

#include <algorithm>
#include <unordered_map>

namespace loopscope::inline frontend {

std::vector<IRModule> Program::Modules() const {
  std::vector<IRModule> modules;
  auto loose = make_object<IRModuleNode>();
  for (const ObjectRef& root : roots) {
    if (root.As<IRModuleNode>() != nullptr) {
      modules.push_back(Downcast<IRModule>(root));
    } else {
      loose->functions.push_back(Downcast<BaseFunc>(root));
    }
  }
  if (!loose->functions.empty()) modules.emplace_back(loose);
  return modules;
}

std::vector<Entry> Program::Entries() const {
  const std::vector<IRModule> modules = Modules();
  std::vector<Entry> entries;
  for (const IRModule& module : modules) {
    const std::string prefix =
        modules.size() > 1 && !module->name.empty() ? module->name + "." : "";
    std::unordered_map<std::string_view, BaseFunc> last;  // A later one replaces its namesake.
    for (const BaseFunc& function : module->functions) last[function->name] = function;
    for (const BaseFunc& function : module->functions) {
      if (last[function->name] == function)
        entries.push_back({prefix + function->name, module, function});
    }
  }
  return entries;
}

std::vector<Entry> Program::Candidates(const std::string& name) const {
  std::vector<Entry> entries = Entries();
  std::vector<Entry> written = entries;
  std::erase_if(written, [](const Entry& entry) {
    return static_cast<bool>(entry.function->attrs.Get(kFromOperators));
  });
  if (name.empty() && written.size() == 1) return written;
  if (const auto exact = std::ranges::find(entries, name, &Entry::name); exact != entries.end())
    return {*exact};
  std::erase_if(entries, [&](const Entry& entry) {
    return entry.function->name != (name.empty() ? "main" : name);
  });
  return entries;
}

Entry Program::FindEntry(const std::string& name) const {
  const std::vector<Entry> matches = Candidates(name);
  if (matches.size() == 1) return matches[0];
  std::vector<std::string> choices;
  for (const Entry& entry : Entries()) choices.push_back(entry.name);
  if (choices.empty()) throw InputError("there is no function to run");
  throw InputError("there is {} function called {}; choose one with --function: {}",
                   matches.empty() ? "no" : "more than one", name.empty() ? "main" : name,
                   fmt::join(choices, ", "));
}

}  // namespace loopscope::inline frontend
