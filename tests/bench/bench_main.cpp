#include <benchmark/benchmark.h>

#include "tests/bench/side_by_side.h"

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark that throws should end the process.
int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  return loopscope::bench::HasFailed() ? 1 : 0;
}
