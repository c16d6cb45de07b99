// Any bytes as a trace or an archive, through whichever reader takes them, and on through the first
// analyses.

#include "analysis/overview.h"
#include "analysis/stack_profiles.h"
#include "analysis/summary.h"
#include "formats/limits.h"
#include "formats/trace_files.h"
#include "report/results/memory_history.h"
#include "report/results/stacks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) try {
  using namespace loopscope;
  ByteSource bytes = ByteSource::InMemory({data, size}, kMaxTraceBytes);
  const Trace trace = ReadTraceOrArchive(bytes, "fuzz.json", {});
  Summary(GroupBy::kShape, true).Add(trace);
  MakeOverview(Analysis(trace), 1);
  if (const MemoryHistory* device = FullestDevice(trace)) {
    report::Report memory;
    report::AddSnapshotDevice(*device, {}, PeakOf(*device), device->last(), {1}, memory);
  }
  if (trace.is_of_stacks() || trace.is_of_snapshots())
    report::StackChangesReport(StacksOf(trace), StacksOf(trace), {1});
  return 0;
} catch (const loopscope::Error&) {
  return 0;
}
