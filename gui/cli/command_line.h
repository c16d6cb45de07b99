#pragma once

#include <QStringList>

namespace loopscope::gui {

/// The commands that need widgets. The application supplies them, and each returns an exit status.
struct WindowCommands {
  int (*open)(const QStringList& files);
  int (*screenshot)(const QStringList& files, const QString& picture);
  int (*demo)(const QString& script, const QString& out_folder);
};

/// The whole program: runs what the arguments ask for, and returns the exit status. This is the
/// one place where errors become messages and statuses.
int RunCommandLine(int argc, char** argv, const WindowCommands& window);

}  // namespace loopscope::gui
