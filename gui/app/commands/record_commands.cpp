#include "app/commands/command_set.h"
#include "platform/libraries.h"

namespace loopscope::gui {
namespace {

native::RecordSettings SettingsGiven(const Arguments& given) {
  native::RecordSettings settings;
  if (given.Has("example")) {
    given.Choice("example", {"attention", "attention_tuned"});
    settings.command = {platform::InstallationFolder() /
                        ("loopscope-example-" + given.Text("example"))};
  }
  if (given.Has("program")) settings.command = given.Texts("program");
  if (given.Has("pid")) settings.pid = given.Integer("pid", 1, INT32_MAX);
  if (given.Has("folder")) settings.folder = given.Text("folder");
  if (given.Has("trace")) settings.trace_path = given.Text("trace");
  return settings;
}

}  // namespace

void AddRecordCommands(MainWindow& window, Commands& commands) {
  Document& document = window.document();
  RecordController& recorder = document.recorder();
  commands.Add("record", {{"program", "example", "pid", "folder", "trace"},
                          [&](const Arguments& given) { recorder.Start(SettingsGiven(given)); },
                          NeedsIdle(document, "", [] { return true; })});
  const auto again = [&](const Arguments&) {
    if (!recorder.settings() || !document.paths().empty())
      throw InputError("the recording is from a file, so its command must be given again");
    recorder.Start(recorder.settings().value_or(native::RecordSettings()));
  };
  commands.Add("record_again", {{}, again, NeedsIdle(document, "a recording", [&] {
                                  return Holds<OpenedRecording>(document.record());
                                })});
  commands.Add("stop_recording",
               {{},
                [&](const Arguments&) { recorder.Stop(); },
                [&] { return recorder.is_recording() ? nullptr : "a recording in progress"; }});
}

}  // namespace loopscope::gui
