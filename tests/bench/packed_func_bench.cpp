#include <functional>

#include "object/packed_func.h"
#include "tests/bench/side_by_side.h"
#include "tests/harness/allocation_counter.h"

namespace loopscope::bench {
namespace {

using Signature = int64_t(int64_t, int64_t, double);
constexpr auto kWork = [](int64_t a, int64_t b, double c) {
  return a + b + static_cast<int64_t>(c);
};

// Each function's address escapes, so that the compiler cannot see through its call.
template <class Call>
void AgainstStdFunction(benchmark::State& state, const Call& call) {
  std::function<Signature> plain(kWork);
  benchmark::DoNotOptimize(&plain);
  SideBySide(
      state, 1'000'000, [&](int i) { benchmark::DoNotOptimize(call(i)); },
      [&](int i) { benchmark::DoNotOptimize(plain(i, 2, 3.0)); });

  const int64_t before = test::AllocationCount();
  for (int i = 0; i < 1000; ++i) benchmark::DoNotOptimize(call(i));
  const int64_t allocations = test::AllocationCount() - before;
  state.counters["allocations"] = static_cast<double>(allocations);
}

void PackedCallAgainstStdFunction(benchmark::State& state) {
  TypedPackedFunc<Signature> packed(kWork);
  benchmark::DoNotOptimize(&packed);
  AgainstStdFunction(state, [&](int64_t i) { return packed(i, 2, 3.0); });
}
BENCHMARK(PackedCallAgainstStdFunction)->Iterations(kPairs);

// As the VM calls: with no word that describes the arguments, so that each tag is tested.
void UndescribedCallAgainstStdFunction(benchmark::State& state) {
  PackedFunc packed = TypedPackedFunc<Signature>(kWork).packed();
  benchmark::DoNotOptimize(&packed);
  AgainstStdFunction(state, [&](int64_t i) {
    RetValue result;
    packed.CallPacked(std::array<PackedValue, 3>{i, 2, 3.0}, &result);
    return result.As<int64_t>();
  });
}
BENCHMARK(UndescribedCallAgainstStdFunction)->Iterations(kPairs);

}  // namespace
}  // namespace loopscope::bench
