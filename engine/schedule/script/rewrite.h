#pragma once

#include <string>

#include "frontend/program.h"
#include "schedule/schedule.h"

namespace loopscope::schedule {

/// The kernel of a script that steps can be applied to. A function of another kind, or one that
/// cannot run, is an input error.
Entry FindKernel(const Program& program, const std::string& name);

struct RewrittenScript {
  std::string bytes;
  PrimFunc kernel;  ///< As those bytes give it.
};

/// The script with the kernel as `schedule` leaves it. Only the loop nests that changed are
/// replaced, and they keep their comments and the names of their constants. The result is read back
/// and compared with the schedule. `bytes` is the file that `program` was read from, whose line
/// ends are kept.
RewrittenScript RewriteScript(const Program& program, std::string_view bytes, const Entry& entry,
                              const Schedule& schedule);

}  // namespace loopscope::schedule
