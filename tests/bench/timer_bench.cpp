#include "tests/bench/side_by_side.h"

namespace loopscope::bench {
namespace {

constexpr int kTimers = 10'000;

void TwoClockReads(int /*index*/) {
  benchmark::DoNotOptimize(std::chrono::steady_clock::now());
  benchmark::DoNotOptimize(std::chrono::steady_clock::now());
}

void StartAndStop(const Timer& timer) {
  timer->Start();
  timer->Stop();
}

void TimerAgainstTwoClockReads(benchmark::State& state) {
  std::vector<Timer> timers(kTimers);
  SideBySide(
      state, kTimers, [&](int i) { StartAndStop(timers[i]); }, TwoClockReads,
      [&] {
        for (Timer& timer : timers) timer = Timer::Create(kHostDevice);
      });
}
BENCHMARK(TimerAgainstTwoClockReads)->Iterations(kPairs);

// A timer is used once, so the profiler also pays for making and freeing it, outside the slice.
void TimerWithItsAllocation(benchmark::State& state) {
  SideBySide(
      state, kTimers, [](int /*index*/) { StartAndStop(make_object<CpuTimerNode>()); },
      TwoClockReads);
}
BENCHMARK(TimerWithItsAllocation)->Iterations(kPairs);

}  // namespace
}  // namespace loopscope::bench
