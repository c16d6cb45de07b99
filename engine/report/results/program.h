#pragma once

#include <optional>
#include <string>

#include "record/record.h"
#include "report/report.h"

// A program as it was read or compiled, without a run.

namespace loopscope::report {

/// The frame tree, with the times of any profile that is laid over it. If there is a `script`,
/// people get that in place of the tree.
Report FramesReport(const Record& record, const std::optional<std::string>& script);

/// Each kernel as CUDA C and PTX with its launches, or why it cannot be compiled.
Report CudaReport(const ProgramRecord& program, const CompiledAhead& compiled);

/// The launches that a kernel is on a GPU.
Table LaunchTable(const KernelRecord& kernel);

}  // namespace loopscope::report
