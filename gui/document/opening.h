#pragma once

#include <QString>
#include <optional>

#include "document/saved_view.h"
#include "document/snapshot.h"
#include "session/open.h"

namespace loopscope::gui {

/// Files as the window opens them, with the marks and pins that the user has left on them.
struct OpenedFiles {
  session::Paths paths;
  Snapshot snapshot;
  std::optional<session::ProgramFile> program;
  SavedView view;
  /// Where to keep the view. Empty if it is not to be kept, and then there may be a reason.
  QString view_path;
  QString view_failure;
};

/// It takes long, so it is for background work.
OpenedFiles OpenForWindow(const session::Paths& paths, bool with_saved_view,
                          const Progress& progress);

}  // namespace loopscope::gui
