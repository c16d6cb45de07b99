#pragma once

#include <QStringList>
#include <memory>
#include <string>

#include "document/saved_view.h"
#include "frontend/program.h"
#include "record/record.h"
#include "support/progress.h"

namespace loopscope::gui {

struct OpenedFile {
  std::shared_ptr<const Record> record;
  /// The text that a run executes. Empty for a trace, or a saved run whose source was cut short.
  std::string runnable_source;
  bool is_model = false;  ///< Then it is run from its file.
  SavedView view;
  /// Where to keep the view. Empty if it is not to be kept, and then there may be a reason.
  QString view_path;
  QString view_failure;
};

/// The bytes of a file, or of a bundled example, whose path starts with ":/".
std::string ReadFileOrExample(const std::string& path);

bool IsModelFile(const QString& path);
/// From a file or a bundled example.
Program ReadModel(const std::string& path, const Bindings& bindings = {.is_for_run = false});

/// Reads a program, a saved run, a folder of dumps, a model with its profile, or traces as one,
/// told apart by content. Nothing is executed.
OpenedFile OpenFiles(const QStringList& paths, bool with_saved_view, const Progress& progress);

/// What each window gets of these files: all the traces together, and each program alone. A model
/// and one trace stay together.
QList<QStringList> GroupIntoWindows(const QStringList& paths);

/// Refuses a place where the run of `program` must not be saved, or cannot be.
void CheckSavePath(const QString& output, const QString& program);

}  // namespace loopscope::gui
