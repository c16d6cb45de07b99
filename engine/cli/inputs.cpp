#include "cli/inputs.h"

#include "cli/embedding.h"
#include "cli/output.h"
#include "formats/trace_files.h"
#include "report/results/run_facts.h"
#include "session/open.h"

namespace loopscope::cli {

std::shared_ptr<const Record> ReadFiles(Files files, const Progress& progress) {
  return std::make_shared<Record>(files.size() > 1
                                      ? Record{.trace = ReadTraceFiles(files, progress)}
                                      : session::ReadRecord(files[0], progress));
}

std::shared_ptr<const Record> RecordOfOperands(Files files, size_t input) {
  const Embedding* embedding = Embedding::Current();
  return embedding != nullptr ? embedding->inputs.at(input) : ReadFiles(files);
}

std::shared_ptr<const Trace> TraceOfOperands(Files files) {
  if (Embedding::Current() == nullptr) {
    auto trace = std::make_shared<const Trace>(ReadTraceFiles(files));
    WarnOfDisturbedRuns(*trace);
    return trace;
  }
  const std::shared_ptr<const Record> record = RecordOfOperands(files);
  if (record->is_disturbed()) PrintMessage(report::DisturbanceWarning(*record));
  return {record, &record->trace};
}

std::vector<Problem> ForEachOperand(Files files, Detail detail,
                                    const std::function<void(const Trace&)>& visit) {
  if (Embedding::Current() != nullptr) {
    visit(*TraceOfOperands(files));
    return {};
  }
  return ForEachTrace(files, detail, {}, [&](const Trace& trace) {
    WarnOfDisturbedRuns(trace);
    visit(trace);
  });
}

}  // namespace loopscope::cli
