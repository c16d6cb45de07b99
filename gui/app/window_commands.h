#pragma once

#include <QStringList>

namespace loopscope::gui {

/// Shows the traces in one window and each program in another, until the last is closed.
int OpenWindows(const QStringList& files);

// These two use a window of their own, which knows nothing of the user's preferences or marks.

/// Draws the window as it first opens on `files`.
int TakeScreenshot(const QStringList& files, const QString& picture);
int PlayDemo(const QString& script, const QString& out_folder);

}  // namespace loopscope::gui
