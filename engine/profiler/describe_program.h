#pragma once

#include "frontend/program.h"
#include "record/program_record.h"

namespace loopscope {

/// The program as plain data: its frame tree with each frame's fields, blockers and entries.
ProgramRecord DescribeProgram(const Program& program);

}  // namespace loopscope
