#pragma once

#include <string>

#include "schedule/schedule.h"

namespace loopscope::schedule {

struct TvmScript {
  std::string text;
  std::vector<std::string> omissions;  ///< A sentence for each step that TVM cannot take.
};

/// A Python script for TVM 0.27. It holds the original kernel, and applies the steps to it with
/// `s_tir.Schedule`. A kernel that cannot be written with blocks is an input error.
TvmScript ExportToTvm(const Schedule& schedule);

}  // namespace loopscope::schedule
