#include "app/window_commands.h"

#include <QApplication>

#include "app/main_window.h"
#include "demo/script.h"
#include "language/language.h"

namespace loopscope::gui {
namespace {

// Nothing that differs from one desktop or moment to the next may reach its pixels.
template <class Drive>
int WithPlainWindow(const Drive& drive) {
  constexpr int kFontPoints = 9;
  QApplication::setFont(QFont(QStringLiteral("DejaVu Sans"), kFontPoints));
  QApplication::setCursorFlashTime(0);
  QLocale::setDefault(QLocale(QLocale::English));
  theme::Apply(theme::Mode::kLight);
  Preferences preferences(Preferences::Storage::kNone);
  MainWindow window(preferences);
  window.show();
  QApplication::processEvents();
  drive(window);
  return 0;
}

}  // namespace

int OpenWindows(const QStringList& files) {
  Preferences preferences(Preferences::Storage::kUser);
  InstallLanguage(preferences.language());
  theme::Apply(preferences.theme());
  QGuiApplication::setDesktopFileName(QStringLiteral("loopscope"));
  QApplication::setWindowIcon(QIcon(QStringLiteral(":/packaging/loopscope.svg")));
  for (const QStringList& paths : GroupIntoWindows(files)) MainWindow::OpenNew(preferences, paths);
  const int status = QApplication::exec();
  // Windows go before their preferences.
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  return status;
}

int TakeScreenshot(const QStringList& files, const QString& picture) {
  return WithPlainWindow([&](MainWindow& window) {
    Json paths;
    for (const QString& file : files) paths.push_back(file.toStdString());
    RunAndWait(window.commands(), window.document(), "open", {{"file", paths}});
    window.commands().Run("screenshot", {{"file", picture.toStdString()}});
  });
}

int PlayDemo(const QString& script, const QString& out_folder) {
  return WithPlainWindow([&](MainWindow& window) {
    PlayScript(script, out_folder, window.commands(), window.document());
  });
}

}  // namespace loopscope::gui
