#include "tests/harness/program.h"

#include <QCoreApplication>
#include <QProcess>

namespace loopscope::test {

Outcome Loopscope(const std::vector<std::string>& arguments, const std::string& plugins) {
  QProcess process;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
    environment.remove(name);
  if (!plugins.empty())
    environment.insert("LOOPSCOPE_BACKEND_PATH", QString::fromStdString(plugins));
  process.setProcessEnvironment(environment);
  QStringList list;
  for (const std::string& argument : arguments) list << QString::fromStdString(argument);
  process.start(QCoreApplication::applicationDirPath() + "/loopscope", list);
  process.waitForFinished(120'000);
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
          process.readAllStandardOutput().toStdString(),
          process.readAllStandardError().toStdString()};
}

}  // namespace loopscope::test
