#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "record/tuning.h"
#include "support/error.h"
#include "support/progress.h"

// A run happens in the worker, a process of its own, so that a crash, an endless loop or a huge
// allocation ends only that run.
//
// The worker reads an encoded `RunRequest` on standard input, to its end. It answers with one line
// of JSON for each message: any number of activities, and then an error or a `Result`. The bytes of
// a saved run follow a `Result`, and after those come the values of the run's tensors. A search
// sends its state after each candidate, and ends with a `Result` that has no bytes.

namespace loopscope::session {

/// The worker's file, in the installation's folder.
inline constexpr std::string_view kWorkerName = "loopscope-worker";
/// The one argument that makes the worker serve a request.
inline constexpr std::string_view kServeArgument = "--run-child";

struct Result {
  size_t record_bytes = 0;
};
using WorkerMessage = std::variant<Activity, Error, Result, Tuning>;

/// With its line end.
std::string EncodeMessage(const WorkerMessage& message);
/// Nothing if the line is no message.
std::optional<WorkerMessage> DecodeMessage(std::string_view line);

}  // namespace loopscope::session
