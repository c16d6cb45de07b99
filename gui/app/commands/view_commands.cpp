#include "app/commands/command_set.h"
#include "document/qt_text.h"

namespace loopscope::gui {

void AddViewCommands(MainWindow& window, Commands& commands) {
  Workspace& workspace = window.workspace();
  const auto resize = [&](const Arguments& given) {
    constexpr int kLargest = 8192;
    const QSize least = window.minimumSizeHint();
    window.resize(given.Integer("width", least.width(), kLargest),
                  given.Integer("height", least.height(), kLargest));
    workspace.ResetLayout();
  };
  const auto set_theme = [&](const Arguments& given) {
    const auto mode = static_cast<theme::Mode>(given.Choice("name", {"system", "light", "dark"}));
    window.preferences().SetTheme(mode);
    theme::Apply(mode);
  };
  const auto set_wheel = [&](const Arguments& given) {
    window.preferences().SetWheelZooms(given.Flag("on", true));
    workspace.timeline().SetWheelZooms(given.Flag("on", true));
  };
  commands.Add("show",
               {{"view"}, [&](const Arguments& given) { workspace.Show(given.Text("view")); }});
  commands.Add("hide", {{"view"}, [&](const Arguments& given) {
                          for (const std::string& view : given.Texts("view")) workspace.Hide(view);
                        }});
  commands.Add("toggle_details", {{}, [&](const Arguments&) { workspace.ToggleDetails(); }});
  commands.Add("reset_layout", {{}, [&](const Arguments&) { workspace.ResetLayout(); }});
  commands.Add("size", {{"width", "height"}, resize});
  commands.Add("theme", {{"name"}, set_theme});
  commands.Add("wheel_zooms", {{"on"}, set_wheel});
}

}  // namespace loopscope::gui
