// Any bytes as a trace, through the scanner or another reader, and on through the first analyses.

#include "analysis/overview.h"
#include "analysis/summary.h"
#include "formats/limits.h"
#include "formats/read_trace.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) try {
  using namespace loopscope;
  ByteSource bytes = ByteSource::InMemory({data, size}, kMaxTraceBytes);
  const Trace trace = ReadTrace(bytes, "fuzz.json");
  Summary(GroupBy::kShape, true).Add(trace);
  MakeOverview(Analysis(trace), 1);
  return 0;
} catch (const loopscope::Error&) {
  return 0;
}
