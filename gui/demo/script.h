#pragma once

#include <QString>

#include "commands/commands.h"
#include "document/document.h"

namespace loopscope::gui {

struct ScriptStep {
  std::string command;
  Json arguments;

  /// Whether it only says something about the window. What it says stays until `ends_notes`.
  bool is_note() const { return command == "caption" || command == "call_out"; }
  bool ends_notes() const { return !is_note() && command != "screenshot"; }
  bool reads_files() const {
    return command == "open" || command == "compare_with" || command == "lay_profile";
  }
  bool writes_a_file() const { return arguments.contains("file") && !reads_files(); }
};

/// The steps of a demo script, each checked, and with the files that it reads found beside it.
std::vector<ScriptStep> ReadScript(const QString& path, const Commands& commands);

/// Runs one command, and waits until its work is done and drawn. A failure of that work is thrown.
void RunAndWait(const Commands& commands, Document& document, const std::string& name,
                const Json& arguments);

/// Plays a script from start to end. It writes only below `out_folder`.
void PlayScript(const QString& path, const QString& out_folder, const Commands& commands,
                Document& document);

}  // namespace loopscope::gui
