#pragma once

#include <QStringList>

namespace loopscope {

/// Shows a window for each file, or one empty window, until the last is closed.
int OpenWindows(const QStringList& files);

/// Draws the window as it first opens on `file`, whatever the user's preferences.
int TakeScreenshot(const QString& file, const QString& picture);

}  // namespace loopscope
