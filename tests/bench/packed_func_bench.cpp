#include <functional>

#include "object/packed_func.h"
#include "tests/bench/side_by_side.h"
#include "tests/harness/allocation_counter.h"

namespace loopscope::bench {
namespace {

void PackedCallAgainstStdFunction(benchmark::State& state) {
  using Signature = int64_t(int64_t, int64_t, double);
  const auto work = [](int64_t a, int64_t b, double c) { return a + b + static_cast<int64_t>(c); };
  TypedPackedFunc<Signature> packed(work);
  std::function<Signature> plain(work);
  // The compiler must not see through either call.
  benchmark::DoNotOptimize(&packed);
  benchmark::DoNotOptimize(&plain);
  SideBySide(
      state, 1'000'000, [&](int i) { benchmark::DoNotOptimize(packed(i, 2, 3.0)); },
      [&](int i) { benchmark::DoNotOptimize(plain(i, 2, 3.0)); });

  const int64_t before = test::AllocationCount();
  for (int i = 0; i < 1000; ++i) benchmark::DoNotOptimize(packed(i, 2, 3.0));
  const int64_t allocations = test::AllocationCount() - before;
  state.counters["allocations"] = static_cast<double>(allocations);
}
BENCHMARK(PackedCallAgainstStdFunction)->Iterations(kPairs);

}  // namespace
}  // namespace loopscope::bench
