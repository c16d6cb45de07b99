#include "cli/command_line.h"

int main(int argc, char** argv) { return loopscope::cli::RunCommandLine(argc, argv); }
