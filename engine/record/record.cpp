#include "record/record.h"

namespace loopscope::inline record {

CheckResult WorstCheck(std::span<const CheckResult> checks) {
  CheckResult worst{.passed = true};
  for (const CheckResult& check : checks) {
    if (check.passed == worst.passed ? check.relative_error >= worst.relative_error : !check.passed)
      worst = check;
  }
  return worst;
}

std::optional<OpenedRecording> AsRecording(const Record& record) {
  if (!record.recording || !record.samples) return std::nullopt;
  return OpenedRecording{record.program, *record.recording, *record.samples, record.trace};
}

Contents ContentsOf(const Record& record) {
  if (const std::optional<OpenedRecording> opened = AsRecording(record)) return *opened;
  if (!record.pipeline.empty()) return OpenedDumps{record.pipeline};
  if (record.run) return OpenedRun{record.program, *record.run, record.trace};
  if (record.ahead) return OpenedCompilation{record.program, *record.ahead};
  if (!record.has_program()) return OpenedTraces{record.trace};
  if (record.trace.size() > 0 || !record.trace.tables.empty())
    return OpenedModelProfile{record.program, record.trace};
  return OpenedProgram{record.program};
}

}  // namespace loopscope::inline record
