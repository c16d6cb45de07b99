#include "tests/harness/program.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <cstdlib>
#include <fstream>

namespace loopscope::test {

namespace {

// Its state and its parent, or 'Z' if it is gone.
std::pair<char, int64_t> StatusOf(int64_t process) {
  std::ifstream status(fmt::format("/proc/{}/stat", process));
  std::pair<char, int64_t> result{'Z', 0};
  status.ignore(1024, ')') >> result.first >> result.second;
  return result;
}

// QProcess asks for a kind of fork that qemu 7 lacks.
Outcome RunThroughShell(QStringList words) {
  const QTemporaryDir folder;
  const auto contents = [&](const char* name) {
    QFile file(folder.filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
  };
  words.replaceInStrings("'", R"('\'')");
  const QString command =
      "'" + words.join("' '") + "' >" + folder.filePath("out") + " 2>" + folder.filePath("err");
  const int status = std::system(qPrintable(command));
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents("out"), contents("err")};
}

}  // namespace

Outcome Loopscope(const std::vector<std::string>& arguments, const std::string& plugins) {
  if (plugins.empty()) return LoopscopeUnder({}, arguments);
  return LoopscopeUnder({"env", "LOOPSCOPE_BACKEND_PATH=" + plugins}, arguments);
}

Outcome LoopscopeUnder(std::vector<std::string> wrapper,
                       const std::vector<std::string>& arguments) {
  QProcess process;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
    environment.remove(name);
  process.setProcessEnvironment(environment);
  const std::string emulator = LOOPSCOPE_EMULATOR;
  if (!emulator.empty()) wrapper.push_back(emulator);
  wrapper.push_back(QCoreApplication::applicationDirPath().toStdString() + "/loopscope");
  wrapper.insert(wrapper.end(), arguments.begin(), arguments.end());
  QStringList words;
  for (const std::string& word : wrapper) words << QString::fromStdString(word);
  if (!emulator.empty()) return RunThroughShell(words);
  process.start(words[0], words.mid(1));
  process.waitForFinished(-1);  // The test has a limit, which depends on the sanitizers.
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
          process.readAllStandardOutput().toStdString(),
          process.readAllStandardError().toStdString()};
}

std::vector<int64_t> ChildrenOf(int64_t process) {
  std::vector<int64_t> children;
  for (const QString& name : QDir("/proc", "[0-9]*").entryList()) {
    if (StatusOf(name.toLongLong()).second == process) children.push_back(name.toLongLong());
  }
  return children;
}

bool IsRunning(int64_t process) { return StatusOf(process).first != 'Z'; }

}  // namespace loopscope::test
