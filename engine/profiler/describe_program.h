#pragma once

#include "frontend/program.h"
#include "record/program_record.h"

namespace loopscope::inline profiler {

enum class Weights : uint8_t {
  kShow,       ///< With their values. Those that are still in a file are read when they are shown.
  kSummarise,  ///< The range and the histogram of each, as a saved run has them.
};

/// The program as plain data: its frame tree with each frame's fields, blockers and entries.
ProgramRecord DescribeProgram(const Program& program, Weights weights = Weights::kShow);

}  // namespace loopscope::inline profiler
