#include <algorithm>

#include "attribution/frame_times.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/profile.h"
#include "support/file.h"
#include "tests/bench/side_by_side.h"

namespace loopscope::bench {
namespace {

// The profiler itself pairs each timed repeat with a run that has profiling off.
void BundledNetwork(benchmark::State& state) {
  const std::string path = LOOPSCOPE_SOURCE_DIR "/resources/examples/convnet.py";
  const Program program = ReadTVMScript(ReadFile(path), path);
  BackendLoader backends;
  while (state.KeepRunning()) {
    const Record record =
        Profile(program, {.threads = static_cast<int>(state.range(0)), .repeat = kPairs}, backends)
            .record;
    const RunInfo run = record.run.value_or(RunInfo());
    const std::vector<CallSite> calls = CallSites(record);
    if (calls.at(0).backend != "llvm") return Fail(state, "the llvm backend is not available");
    const auto is_short = [](const CallSite& call) { return call.total_ns / call.count < 100'000; };
    state.counters["calls"] = static_cast<double>(calls.size());
    state.counters["calls_under_100us"] =
        static_cast<double>(std::ranges::count_if(calls, is_short));
    state.counters["wall_us"] = static_cast<double>(SpreadOf(run.wall_ns).median) / 1000;
    state.counters["outside_calls_%"] = 100 * (1 - KernelShare(record));
    state.counters["overhead_%"] = 100 * (MedianRatio(run.wall_ns, run.unprofiled_wall_ns) - 1);
  }
}
BENCHMARK(BundledNetwork)
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace loopscope::bench
