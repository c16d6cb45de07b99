#include "commands/commands.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/error.h"

namespace loopscope::gui {

bool Commands::CanRun(const std::string& name) const {
  const Command& command = commands_.at(name);
  return !command.lacks || command.lacks() == nullptr;
}

void Commands::Check(const std::string& name, const Json& arguments) const {
  const auto found = commands_.find(name);
  if (found == commands_.end())
    throw InputError("there is no such command. There are: {}", fmt::join(Names(), ", "));
  const std::vector<std::string>& known = found->second.arguments;
  for (const auto& [key, value] : arguments.items()) {
    if (std::ranges::find(known, key) != known.end()) continue;
    throw InputError(R"(there is no argument "{}". It takes {}{})", key,
                     known.empty() ? "none" : "", fmt::join(known, ", "));
  }
}

void Commands::Run(const std::string& name, const Json& arguments) const {
  Check(name, arguments);
  const Command& command = commands_.at(name);
  if (!CanRun(name)) throw InputError("it needs {}", command.lacks());
  command.run(Arguments(arguments));
}

std::vector<std::string> Commands::Names() const {
  std::vector<std::string> names;
  names.reserve(commands_.size());
  for (const auto& [name, command] : commands_) names.push_back(name);
  return names;
}

}  // namespace loopscope::gui
