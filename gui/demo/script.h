#pragma once

#include <QString>

#include "commands/commands.h"
#include "document/document.h"

namespace loopscope {

/// Runs one command, and waits until its work is done and drawn. A failure of that work is thrown.
void RunAndWait(const Commands& commands, Document& document, const std::string& name,
                const Json& arguments);

/// Plays a demo script. It reads files beside the script, and writes only below `out_folder`.
/// Every step is checked before the first one runs.
void PlayScript(const QString& path, const QString& out_folder, const Commands& commands,
                Document& document);

}  // namespace loopscope
