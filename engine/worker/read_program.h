#pragma once

#include "frontend/program.h"
#include "record/program_record.h"
#include "session/open.h"

namespace loopscope::worker {

/// Reads a program with the front end for its format. Nothing is executed.
Program ReadProgram(const session::ProgramFile& file,
                    const Bindings& bindings = {.is_for_run = false});

/// For `session::OpenOptions::describe`.
ProgramRecord DescribeFile(const session::ProgramFile& file);

}  // namespace loopscope::worker
