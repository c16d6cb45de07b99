#include "app/window_commands.h"
#include "cli/command_line.h"

int main(int argc, char** argv) {
  return loopscope::gui::RunCommandLine(
      argc, argv, {loopscope::gui::OpenWindows, loopscope::gui::TakeScreenshot, loopscope::gui::PlayDemo});
}
