#include "app/window_commands.h"
#include "cli/command_line.h"

#include <malloc.h>

int main(int argc, char** argv) {
  // A large program is millions of small objects, on which these save a quarter of the time.
  mallopt(M_MXFAST, 0);
  mallopt(M_TOP_PAD, 16 << 20);
  return loopscope::RunCommandLine(
      argc, argv, {loopscope::OpenWindows, loopscope::TakeScreenshot, loopscope::PlayDemo});
}
