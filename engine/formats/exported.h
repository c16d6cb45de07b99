#pragma once

#include <fmt/format.h>

#include "trace/trace.h"

namespace loopscope::inline formats {

/// PyTorch's key for `Source::clock_base`.
inline constexpr std::string_view kClockBaseKey = "baseTimeNanoseconds";

/// The key under which a saved recording has all but its trace.
inline constexpr std::string_view kRecordingKey = "loopscopeRecording";

/// What an export says about itself, as JSON text by key.
inline std::map<std::string, std::string> ExportedMetadata(const Trace& trace) {
  std::map<std::string, std::string> members;
  if (trace.sources.size() == 1) members = trace.sources[0].metadata;
  members.erase("loopscope");  // An export is a trace, and has no program.
  members.erase(std::string(kRecordingKey));
  if (const int64_t base = trace.sources[0].clock_base; base != 0)
    members[std::string(kClockBaseKey)] = std::to_string(base);
  return members;
}

/// A process as it is written to one file, where those of several sources must stay apart.
inline Process ExportedProcess(const Trace& trace, uint32_t index) {
  const Process& process = trace.processes[index];
  if (trace.sources.size() == 1) return process;
  return {0, fmt::format("{}/{}", process.source, process.pid), trace.ProcessTitle(index), "",
          index};
}

}  // namespace loopscope::inline formats
