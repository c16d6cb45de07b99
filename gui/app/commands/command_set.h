#pragma once

#include "app/main_window.h"

// The window's commands, a file for each of these groups.

namespace loopscope::gui {

void AddFileCommands(MainWindow& window, Commands& commands);
void AddRecordCommands(MainWindow& window, Commands& commands);
void AddScheduleCommands(MainWindow& window, Commands& commands);
void AddSelectionCommands(MainWindow& window, Commands& commands);
void AddTimelineCommands(MainWindow& window, Commands& commands);
void AddExplorerCommands(MainWindow& window, Commands& commands);
void AddAnalysisCommands(MainWindow& window, Commands& commands);
void AddViewCommands(MainWindow& window, Commands& commands);
void AddNoteCommands(MainWindow& window, Commands& commands);

/// The arguments "from" and "to", which count from the start of the trace, in the trace's time.
std::pair<int64_t, int64_t> EdgesGiven(const Trace& trace, const Arguments& given);

/// For `Commands::Command::lacks`.
inline std::function<const char*()> NeedsTracks(const Document& document) {
  return [&document] { return document.trace().tracks.empty() ? "a timeline" : nullptr; };
}

/// The same for a command that starts a job, which must not overlap another.
inline std::function<const char*()> NeedsIdle(const Document& document, const char* what,
                                              std::function<bool()> has) {
  return [&document, what, has = std::move(has)]() -> const char* {
    if (document.is_busy()) return "the job before it to end";
    return has() ? nullptr : what;
  };
}

}  // namespace loopscope::gui
