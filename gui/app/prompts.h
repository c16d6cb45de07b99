#pragma once

#include <QCoreApplication>

#include "app/main_window.h"

namespace loopscope::gui {

/// Dialogs that ask for a command's arguments, and then run it. None blocks the window's events.
class Prompts {
  Q_DECLARE_TR_FUNCTIONS(Prompts)

 public:
  static void Open(MainWindow& window);
  static void OpenFolder(MainWindow& window);
  /// Opens the document's traces again, together with those that the user picks.
  static void AddCapture(MainWindow& window);
  static void RecordProgram(MainWindow& window);
  /// A command that comes from a file is shown first, since opening a file must never run anything.
  static void RecordAgain(MainWindow& window);
  static void Save(MainWindow& window);
  static void Export(MainWindow& window);
  static void SaveReport(MainWindow& window);
  static void SaveTimeline(MainWindow& window);
  /// Runs at once, unless the program needs settings that it lacks.
  static void Run(MainWindow& window);
  /// For a model that Loopscope's own kernels cannot run.
  static void OfferRuntime(MainWindow& window);
  static void RunSettings(MainWindow& window);
  /// Runs with the libraries as later choices, so that they are tried but the loops still run.
  static void CompareBackends(MainWindow& window);
  static void TrySteps(MainWindow& window);
  static void Tune(MainWindow& window);
  /// Asks for a name only if the script has no file of its own.
  static void ApplySteps(MainWindow& window);
  static void SaveScript(MainWindow& window);
  static void ExportSteps(MainWindow& window);
  static void SaveKernel(MainWindow& window);
  static void LayProfile(MainWindow& window);
  static void CompareWith(MainWindow& window);
  /// `suggested` is a name that could mark them, or empty.
  static void Steps(MainWindow& window, const QString& suggested);
  static void Note(MainWindow& window);
  static void GoToView(MainWindow& window);
  static void FindTrack(MainWindow& window);
  static void ChooseOffset(MainWindow& window);
  static void Offset(MainWindow& window, const TrackNode& node);

 private:
  /// Each of `filters` names one extension, which is added to a name that lacks it.
  static void AskWhereToSave(MainWindow& window, const QString& title, const QStringList& filters,
                             const QString& name_ending, const char* command,
                             const Json& arguments);
};

}  // namespace loopscope::gui
