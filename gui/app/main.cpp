// loopscope-window: the window, and the subcommands that draw it without a display.

#include <QApplication>
#include <QLoggingCategory>

#include "app/main_window.h"
#include "cli/command_line.h"
#include "cli/output.h"
#include "demo/script.h"
#include "document/qt_text.h"
#include "language/language.h"
#include "platform/libraries.h"

namespace loopscope::gui {
namespace {

using report::Tr;

// Qt is given none of the arguments, so that it takes no file's name for an option of its own.
class Application {
 public:
  Application() {
    QCoreApplication::setOrganizationName(QStringLiteral("loopscope"));
    QCoreApplication::setApplicationName(QStringLiteral("loopscope"));
  }

 private:
  // The portable archive brings fonts, and a fontconfig that knows no folder of this system.
  static bool UseBundledFonts() {
    const std::filesystem::path file = platform::InstallationFolder() / "fonts.conf";
    return exists(file) && !qEnvironmentVariableIsSet("FONTCONFIG_FILE") &&
           qputenv("FONTCONFIG_FILE", file.c_str());
  }

  [[maybe_unused]] bool has_bundled_fonts_ = UseBundledFonts();
  // Qt looks for qt.conf and for plugins beside this path.
  std::string name_ = platform::InstallationFolder() / cli::kWindowName;
  std::array<char*, 2> argv_{name_.data(), nullptr};
  int argc_ = 1;
  QApplication application_{argc_, argv_.data()};
};

int OpenWindows(const session::Paths& files) {
  const Application application;
  Preferences preferences(Preferences::Storage::kUser);
  InstallLanguage(preferences.language());
  theme::Apply(preferences.theme());
  QGuiApplication::setDesktopFileName(QStringLiteral("loopscope"));
  QApplication::setWindowIcon(QIcon(QStringLiteral(":/packaging/loopscope.svg")));
  for (const session::Paths& paths : session::GroupForOpening(files))
    MainWindow::OpenNew(preferences, paths);
  const int status = QApplication::exec();
  // Windows go before their preferences.
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  return status;
}

void AddLanguageOption(cli::Options& options) {
  options.Add("language", Tr("Of the window: en (the default), zh_CN or ko."), "CODE");
}

// Nothing that differs from one desktop or moment to the next may reach its pixels, so it does not
// follow the system's language either.
int WithPlainWindow(const cli::Options& options, const std::function<void(MainWindow&)>& drive) {
  constexpr int kFontPoints = 9;
  const std::string code = options.Has("language") ? options.Text("language") : kLanguages[0].code;
  if (std::ranges::count(kLanguages, code, &Language::code) == 0)
    throw InputError("--language takes en, zh_CN or ko, not '{}'", code);
  qputenv("QT_QPA_PLATFORM", "offscreen");
  // That platform warns of every window feature that it lacks.
  QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
  const Application application;
  InstallLanguage(ToQt(code));
  QApplication::setFont(QFont(QStringLiteral("DejaVu Sans"), kFontPoints));
  QApplication::setCursorFlashTime(0);
  QLocale::setDefault(QLocale(QLocale::English));
  theme::Apply(theme::Mode::kLight);
  Preferences preferences(Preferences::Storage::kNone);
  MainWindow window(preferences);
  window.show();
  QApplication::processEvents();
  drive(window);
  return cli::kExitDone;
}

int ScreenshotCommand(cli::Options& options) {
  options.Add("o", Tr("The PNG file to write."), "OUT.png");
  AddLanguageOption(options);
  const session::Paths files = options.Parse("FILE...", Tr("A program, a saved run, or traces."));
  if (!options.Has("o")) throw InputError("screenshot needs -o OUT.png");
  return WithPlainWindow(options, [&](MainWindow& window) {
    RunAndWait(window.commands(), window.document(), "open", {{"file", files}});
    window.commands().Run("screenshot", {{"file", options.Text("o")}});
  });
}

int DemoCommand(cli::Options& options) {
  options.Add("out", Tr("The folder for what the script writes."), "DIR");
  AddLanguageOption(options);
  const std::string script =
      options.Parse("SCRIPT.json", Tr("A JSON object with a list of steps."))[0];
  if (!options.Has("out")) throw InputError("demo needs --out DIR");
  return WithPlainWindow(options, [&](MainWindow& window) {
    PlayScript(ToQt(script), ToQt(options.Text("out")), window.commands(), window.document());
  });
}

}  // namespace
}  // namespace loopscope::gui

int main(int argc, char** argv) {
  using namespace loopscope::gui;
  return loopscope::cli::RunCommandLine(
      argc, argv, {{{"screenshot", ScreenshotCommand}, {"demo", DemoCommand}}, OpenWindows});
}
