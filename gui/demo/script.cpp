#include "demo/script.h"

#include <QApplication>
#include <QDir>
#include <QFileInfo>
#include <QLineEdit>
#include <QWidget>

#include "document/qt_text.h"
#include "support/file.h"
#include "support/program_files.h"

namespace loopscope::gui {
namespace {

// A text box's clear button fades in and out, and would be caught at another moment each time.
bool IsAnimating() {
  return std::ranges::any_of(QApplication::allWidgets(), [](const QWidget* widget) {
    const auto* box = qobject_cast<const QLineEdit*>(widget->parentWidget());
    if (box == nullptr || !box->isClearButtonEnabled()) return false;
    const QVariant opacity = widget->property("opacity");
    return opacity.isValid() && opacity.toDouble() != (box->text().isEmpty() ? 0 : 1);
  });
}

// An error names its step.
void ForEachStep(std::vector<ScriptStep>& steps, const std::function<void(ScriptStep&)>& work) {
  for (size_t i = 0; i < steps.size(); ++i) {
    try {
      work(steps[i]);
    } catch (const Error& error) {
      throw Error(error.kind(),
                  fmt::format("step {} ({}): {}", i + 1, steps[i].command, error.what()));
    }
  }
}

std::vector<ScriptStep> ReadSteps(const std::string& path) {
  Json script;
  try {
    script = Json::parse(ReadFile(session::Locate(path), kMaxScriptBytes),
                         [](int depth, auto /*event*/, const Json& /*value*/) {
                           constexpr int kMaxDepth = 16;
                           if (depth > kMaxDepth)
                             throw InputError("the script is nested more than {} deep", kMaxDepth);
                           return true;
                         });
  } catch (const Json::exception& error) {
    throw InputError("the script is not valid JSON: {}", error.what());
  }
  if (!script.contains("steps") || !script["steps"].is_array())
    throw InputError(R"(a script is a JSON object with a list of "steps")");
  std::vector<ScriptStep> steps;
  for (Json& step : script["steps"]) {
    if (!step.contains("command") || !step["command"].is_string())
      throw InputError(R"(step {} has no "command")", steps.size() + 1);
    const std::string command = step["command"];
    step.erase("command");
    steps.push_back({command, std::move(step)});
  }
  return steps;
}

// A script from a colleague must not be able to write over the user's files.
std::string PlaceOutput(const std::string& name, const QDir& folder) {
  const QString path = QDir::cleanPath(folder.absoluteFilePath(ToQt(name)));
  if (folder.relativeFilePath(path).split(u'/').front() == u"..")
    throw InputError("{} is outside the --out folder", name);
  if (!QDir().mkpath(QFileInfo(path).path()))
    throw InputError("cannot make the folder {}", QFileInfo(path).path().toStdString());
  return path.toStdString();
}

void PlaceInputs(ScriptStep& step, const QDir& folder) {
  if (!step.reads_files() || !step.arguments.contains("file")) return;
  Json paths = Json::array();
  for (const std::string& name : Arguments(step.arguments).Texts("file"))
    paths.push_back(folder.filePath(ToQt(name)).toStdString());
  step.arguments["file"] = paths.size() == 1 ? paths[0] : paths;
}

}  // namespace

std::vector<ScriptStep> ReadScript(const QString& path, const Commands& commands) {
  return NamingFile(path.toStdString(), [&] {
    std::vector<ScriptStep> steps = ReadSteps(path.toStdString());
    ForEachStep(steps, [&](ScriptStep& step) {
      commands.Check(step.command, step.arguments);
      PlaceInputs(step, QFileInfo(path).dir());
    });
    return steps;
  });
}

void RunAndWait(const Commands& commands, Document& document, const std::string& name,
                const Json& arguments) {
  QString failure;
  const QObject listener;
  QObject::connect(&document, &Document::Failed, &listener,
                   [&](const QString& message) { failure = message; });
  ErrorKind kind = ErrorKind::kInput;
  QObject::connect(&document.runs(), &RunController::Failed, &listener,
                   [&](const Error& error) { kind = error.kind(); });
  commands.Run(name, arguments);
  // Layouts take a few rounds of events to settle, and a round may start more work.
  constexpr int kQuietRounds = 3;
  const auto is_settled = [&] { return document.is_settled() && !IsAnimating(); };
  for (int quiet = 0; quiet < kQuietRounds; quiet = is_settled() ? quiet + 1 : 0)
    QCoreApplication::processEvents(is_settled() ? QEventLoop::AllEvents
                                                 : QEventLoop::WaitForMoreEvents);
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  if (!failure.isEmpty()) throw Error(kind, failure.toStdString());
}

void PlayScript(const QString& path, const QString& out_folder, const Commands& commands,
                Document& document) {
  std::vector<ScriptStep> steps = ReadScript(path, commands);
  NamingFile(path.toStdString(), [&] {
    ForEachStep(steps, [&](ScriptStep& step) {
      if (step.writes_a_file())
        step.arguments["file"] = PlaceOutput(Arguments(step.arguments).Text("file"), out_folder);
    });
    ForEachStep(steps, [&](const ScriptStep& step) {
      if (step.ends_notes()) RunAndWait(commands, document, "caption", Json::object());
      RunAndWait(commands, document, step.command, step.arguments);
    });
  });
}

}  // namespace loopscope::gui
