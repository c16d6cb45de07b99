#include "app/window_commands.h"

#include <QApplication>
#include <QBuffer>
#include <QEventLoop>

#include "app/main_window.h"
#include "support/file.h"

namespace loopscope {

int OpenWindows(const QStringList& files) {
  Preferences preferences(Preferences::Storage::kUser);
  theme::Apply(preferences.theme());
  for (const QString& file : files.empty() ? QStringList{QString()} : files)
    MainWindow::OpenNew(preferences, file);
  const int status = QApplication::exec();
  QApplication::sendPostedEvents(nullptr,
                                 QEvent::DeferredDelete);  // Windows go before their preferences.
  return status;
}

int TakeScreenshot(const QString& file, const QString& picture) {
  Preferences preferences(Preferences::Storage::kNone);
  theme::Apply(theme::Mode::kLight);
  MainWindow window(preferences);
  window.show();
  QString failure;
  QObject::connect(&window.document(), &Document::Failed, &window,
                   [&](const QString& message) { failure = message; });
  window.document().Open(file);
  while (window.document().is_busy()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  if (!failure.isEmpty()) throw InputError("{}", failure.toStdString());
  QApplication::processEvents();

  QBuffer png;
  window.grab().save(&png, "PNG");
  WriteFile(picture.toStdString(), png.data().toStdString());
  return 0;
}

}  // namespace loopscope
