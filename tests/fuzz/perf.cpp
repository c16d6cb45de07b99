// Any bytes as a perf.data, through to its report; or else as a jitdump, a perf map and machine
// code.

#include "formats/limits.h"
#include "formats/perf/perf_data.h"
#include "native/describe_function.h"
#include "native/open_perf_data.h"
#include "report/results/recording_loops.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) try {
  using namespace loopscope;
  const std::string_view input(data, size);
  if (IsPerfData(input)) {
    ByteSource bytes = ByteSource::InMemory(input, kMaxTraceBytes);
    const Record record = native::OpenPerfData(bytes, "perf.data");
    report::RecordingLoopsReport(std::get<OpenedRecording>(ContentsOf(record)),
                                 Attribution(record));
    return 0;
  }
  ReadJitDump(input);
  ReadPerfMap(input);
  ReadKernelSymbols(input);
  static const std::unique_ptr<native::BinaryTools> kTools = native::LoadBinaryTools();
  native::CodeImages images(*kTools, false);
  native::Callees callees(*kTools, nullptr);
  native::SourceFiles files;
  const native::SampledFunction function{.bytes = input};
  native::FunctionDescription description(function, images, callees, files, true);
  ProgramRecord program;
  Recording recording;
  description.AddFrames(kNoFrame, program, recording);
  description.Code();
  return 0;
} catch (const loopscope::Error&) {
  return 0;
}
