#pragma once

#include <string>
#include <string_view>

#include "frontend/program.h"
#include "support/program_files.h"

namespace loopscope::inline frontend {

/// Room for a module that is printed with its weights.
inline constexpr int64_t kMostScriptBytes = kMaxScriptBytes;  ///< The name of release 0.1.

/// Reads TVMScript in either dialect, through the builder and without executing anything.
///
/// It fails only for a syntax error or a file with no TVMScript in it; errors name `path`.
/// Whatever else cannot be understood stays in the IR as an unknown node.
/// Graph operators get their kernels only for a run.
Program ReadTVMScript(std::string_view bytes, const std::string& path,
                      const Bindings& bindings = {.is_for_run = false});

/// `source` with each long run of numbers and each very long string cut short. Lines keep their
/// numbers. This is the text that is shown and saved: weights would only weigh it down.
std::string WithoutWeights(std::string_view source);

}  // namespace loopscope::inline frontend
