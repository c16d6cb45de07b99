#include <QBuffer>
#include <QCoreApplication>

#include "app/commands/command_set.h"
#include "document/qt_text.h"
#include "support/file.h"

namespace loopscope::gui {
namespace {

void RunProgram(Document& document, const Arguments& given) {
  RunSettings settings = document.settings();
  if (given.Has("function")) settings.function = given.Text("function");
  if (given.Has("backend")) settings.backends = given.Texts("backend");
  if (given.Has("repeat")) settings.repeat = given.Integer("repeat", 1, RunSettings::kMaxRepeat);
  if (given.Has("threads"))
    settings.threads = given.Integer("threads", 1, RunSettings::kMaxThreads);
  settings.cuda_graph = given.Flag("cuda_graph", settings.cuda_graph);
  settings.cold_cache = given.Flag("cold_cache", settings.cold_cache);
  settings.pin_threads = given.Flag("pin_threads", settings.pin_threads);
  document.SetSettings(std::move(settings));
  document.Run();
}

QStringList ExamplePaths(const Arguments& given) {
  given.Choice("example", {"convnet", "matmul", "three_matmuls", "keywords", "keywords_profile"});
  const QString name = ToQt(given.Text("example"));
  if (!name.startsWith(u"keywords")) return {QStringLiteral(":/examples/%1.py").arg(name)};
  const QStringList both{QStringLiteral(":/examples/keywords.onnx"),
                         QStringLiteral(":/examples/keywords_profile.json")};
  return both.first(name == u"keywords" ? 1 : 2);
}

void ExportDocument(MainWindow& window, const Arguments& given) {
  Document& document = window.document();
  ExportOptions options{.anonymise = given.Flag("anonymise", false)};
  if (given.Flag("range", false)) {
    if (!document.selection().region)
      throw TranslatedError(QCoreApplication::translate("Errors", "no range is selected"));
    options.part = document.selection().region;
  } else if (given.Flag("filtered", false)) {
    options.part = {.tracks = window.workspace().timeline().scene().layout.ShownTracks()};
  }
  ExportFormatOf(given.Text("file"));
  document.Export(ToQt(given.Text("file")), options);
}

void SaveScreenshot(MainWindow& window, const std::string& path) {
  if (!ToQt(path).endsWith(u".png", Qt::CaseInsensitive))
    throw InputError("the name must end in .png").InFile(path);
  QBuffer png;
  window.grab().save(&png, "PNG");
  WriteFile(path, png.data().toStdString());
}

}  // namespace

void AddFileCommands(MainWindow& window, Commands& commands) {
  Document& document = window.document();
  const auto open = [&](const Arguments& given) {
    if (given.Has("example")) return document.Open(ExamplePaths(given));
    QStringList files;
    for (const std::string& file : given.Texts("file")) files << ToQt(file);
    document.Open(files);
  };
  commands.Add("open", {{"file", "example"}, open});
  commands.Add("lay_profile",
               {{"file"},
                [&](const Arguments& given) {
                  document.Open({ToQt(document.record().program.path), ToQt(given.Text("file"))});
                },
                [&] { return document.is_model() ? nullptr : "a model"; }});
  commands.Add("reload", {{},
                          [&](const Arguments&) { document.Open(document.paths()); },
                          [&] { return document.paths().empty() ? "an open file" : nullptr; }});
  commands.Add("run", {{"function", "backend", "repeat", "threads", "cuda_graph", "cold_cache",
                        "pin_threads"},
                       [&](const Arguments& given) { RunProgram(document, given); },
                       NeedsIdle(document, "a program", [&] { return document.can_run(); })});
  commands.Add("cancel", {{},
                          [&](const Arguments&) { document.Cancel(); },
                          [&] { return document.is_busy() ? nullptr : "a job"; }});
  commands.Add("save",
               {{"file"},
                [&](const Arguments& given) { document.Save(ToQt(given.Text("file"))); },
                NeedsIdle(document, "a run", [&] { return document.record().run.has_value(); })});
  commands.Add("export", {{"file", "range", "filtered", "anonymise"},
                          [&](const Arguments& given) { ExportDocument(window, given); },
                          NeedsIdle(document, "a trace", [&] {
                            return !document.trace().tracks.empty() ||
                                   !document.trace().tables.empty();
                          })});
  commands.Add("save_timeline",
               {{"file"},
                [&](const Arguments& given) {
                  window.workspace().timeline().SavePicture(ToQt(given.Text("file")));
                },
                NeedsTracks(document)});
  commands.Add("screenshot", {{"file"}, [&](const Arguments& given) {
                                SaveScreenshot(window, given.Text("file"));
                              }});
}

}  // namespace loopscope::gui
