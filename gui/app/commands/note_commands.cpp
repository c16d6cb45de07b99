#include <QCoreApplication>

#include "app/commands/command_set.h"
#include "demo/call_out.h"
#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

// The bundled scripts' notes have translations. Any other is shown as it is.
QString NoteText(const Arguments& given) {
  return given.Has("text") ? QCoreApplication::translate("Demos", given.Text("text").c_str())
                           : QString();
}

}  // namespace

void AddNoteCommands(MainWindow& window, Commands& commands) {
  const auto caption = [&](const Arguments& given) {
    qDeleteAll(window.findChildren<CallOut*>());
    window.caption_bar().SetCaption(NoteText(given));
  };
  const auto call_out = [&](const Arguments& given) {
    window.workspace().Show(given.Text("view"));
    new CallOut(*Panel::Around(window.workspace().PageOf(given.Text("view")).widget),
                NoteText(given));
  };
  commands.Add("caption", {{"text"}, caption});
  commands.Add("call_out", {{"view", "text"}, call_out});
}

}  // namespace loopscope::gui
