#include <QBuffer>
#include <QCoreApplication>

#include "app/commands/command_set.h"
#include "document/qt_text.h"
#include "support/file.h"

namespace loopscope::gui {
namespace {

void RunProgram(Document& document, const Arguments& given) {
  RunSettings settings = document.runs().settings();
  if (given.Has("function")) settings.function = given.Text("function");
  if (given.Has("backend")) settings.backends = given.Texts("backend");
  if (given.Has("repeat")) settings.repeat = given.Integer("repeat", 1, RunSettings::kMaxRepeat);
  if (given.Has("threads"))
    settings.threads = given.Integer("threads", 1, RunSettings::kMaxThreads);
  settings.cuda_graph = given.Flag("cuda_graph", settings.cuda_graph);
  settings.cold_cache = given.Flag("cold_cache", settings.cold_cache);
  settings.pin_threads = given.Flag("pin_threads", settings.pin_threads);
  document.runs().SetSettings(std::move(settings));
  document.runs().Run();
}

session::Paths ExamplePaths(const Arguments& given) {
  given.Choice("example", {"convnet", "matmul", "naive_matmul", "three_matmuls", "keywords",
                           "keywords_profile", "convnet_on_gpu"});
  const std::string name = given.Text("example");
  if (name == "keywords_profile")
    return {":/examples/keywords.onnx", ":/examples/keywords_profile.json"};
  if (name == "convnet_on_gpu") return {":/examples/convnet_on_gpu.json.gz"};
  return {":/examples/" + name + (name == "keywords" ? ".onnx" : ".py")};
}

void ExportDocument(MainWindow& window, const Arguments& given) {
  Document& document = window.document();
  ExportOptions options{.anonymise = given.Flag("anonymise", false)};
  if (given.Flag("range", false)) {
    if (!document.selection().current().region)
      throw TranslatedError(QCoreApplication::translate("Errors", "no range is selected"));
    options.part = document.selection().current().region;
  } else if (given.Flag("filtered", false)) {
    options.part = {.tracks = window.workspace().timeline().scene().layout.ShownTracks()};
  }
  if (given.Flag("marks", false)) {
    for (const Mark& mark : document.view().marks)
      options.marks.push_back({mark.begin, mark.end, mark.note});
  }
  ExportFormatOf(given.Text("file"));
  document.Export(given.Text("file"), options);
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
    document.Open(given.Has("example") ? ExamplePaths(given) : given.Texts("file"));
  };
  commands.Add("open", {{"file", "example"}, open});
  commands.Add("lay_profile",
               {{"file"},
                [&](const Arguments& given) {
                  document.Open({document.record().program.path, given.Text("file")});
                },
                [&] { return document.runs().is_model() ? nullptr : "a model"; }});
  commands.Add("reload", {{},
                          [&](const Arguments&) { document.Open(document.paths()); },
                          [&] { return document.paths().empty() ? "an open file" : nullptr; }});
  commands.Add(
      "run",
      {{"function", "backend", "repeat", "threads", "cuda_graph", "cold_cache", "pin_threads"},
       [&](const Arguments& given) { RunProgram(document, given); },
       NeedsIdle(document, "a program", [&] { return document.runs().can_run(); })});
  commands.Add("cancel", {{},
                          [&](const Arguments&) { document.Cancel(); },
                          [&] { return document.is_busy() ? nullptr : "a job"; }});
  commands.Add(
      "save", {{"file", "source"},
               [&](const Arguments& given) {
                 document.Save(given.Text("file"), given.Flag("source", true));
               },
               NeedsIdle(document, "a run", [&] { return document.snapshot().has_loop_times(); })});
  commands.Add("export", {{"file", "range", "filtered", "anonymise", "marks"},
                          [&](const Arguments& given) { ExportDocument(window, given); },
                          NeedsIdle(document, "a trace", [&] {
                            return !document.trace().tracks.empty() ||
                                   !document.trace().tables.empty();
                          })});
  commands.Add(
      "save_report",
      {{"file", "anonymise", "compare"},
       [&](const Arguments& given) {
         document.SaveReport(given.Text("file"), given.Flag("anonymise", false),
                             given.Flag("compare", true));
       },
       NeedsIdle(document, "a trace or a run", [&] { return document.snapshot().has_times(); })});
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
