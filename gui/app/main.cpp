#include "app/window_commands.h"
#include "cli/command_line.h"

int main(int argc, char** argv) {
  return loopscope::RunCommandLine(
      argc, argv, {loopscope::OpenWindows, loopscope::TakeScreenshot, loopscope::PlayDemo});
}
