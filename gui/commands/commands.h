#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "commands/arguments.h"

namespace loopscope::gui {

/// All that a window can be told to do, by name. Menus, the palette, scripts and tests all go
/// through here. docs/scripts.md lists the commands. None of them asks the user anything.
class Commands {
 public:
  struct Command {
    std::vector<std::string> arguments;  ///< The names that it knows.
    std::function<void(const Arguments&)> run;
    /// Says what it lacks now, or gives null. Without this it can always run.
    std::function<const char*()> lacks;
  };

  void Add(const std::string& name, Command command) { commands_[name] = std::move(command); }
  bool CanRun(const std::string& name) const;
  /// A misspelt name or argument is an input error that lists the right ones.
  void Check(const std::string& name, const Json& arguments) const;
  /// So is a target that does not exist.
  void Run(const std::string& name, const Json& arguments = Json::object()) const;
  std::vector<std::string> Names() const;

 private:
  std::map<std::string, Command> commands_;
};

}  // namespace loopscope::gui
