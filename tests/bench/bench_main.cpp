#include <benchmark/benchmark.h>

#include "document/run_child.h"
#include "tests/bench/side_by_side.h"

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark that throws should end the process.
int main(int argc, char** argv) {
  // A window's run starts this same executable.
  if (argc == 2 && std::string_view(argv[1]) == loopscope::kRunChildArgument)
    return loopscope::RunChild();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  return loopscope::bench::HasFailed() ? 1 : 0;
}
