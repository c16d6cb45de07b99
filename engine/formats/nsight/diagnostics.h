#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "trace/problems.h"

namespace loopscope::inline formats {

/// A row of `DIAGNOSTIC_EVENT`, which is Nsight's log of a recording.
struct NsightDiagnostic {
  int64_t severity = 0;
  int64_t process = 0;
  std::string text;
};

/// Quotes the warnings and errors that cast doubt on the slices. Nsight also warns about every
/// healthy recording, as in "No OpenGL events collected", and such warnings are no problem.
void NoteNsightWarnings(std::span<const NsightDiagnostic> diagnostics, bool has_device_work,
                        std::vector<Problem>& problems);

}  // namespace loopscope::inline formats
