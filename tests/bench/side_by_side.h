#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "analysis/statistics.h"
#include "runtime/timer.h"

namespace loopscope::bench {

inline constexpr int kPairs = 30;

/// Whether any benchmark has failed, which decides the exit status.
inline bool& HasFailed() {
  static bool has_failed = false;
  return has_failed;
}

inline void Fail(benchmark::State& state, const std::string& reason) {
  HasFailed() = true;
  state.SkipWithError(reason.c_str());
}

/// A function of its own, so that each side's loop has the same alignment and free registers.
template <class Work>
[[gnu::noinline, gnu::aligned(64)]] double NanosEach(int batch, const Work& work) {
  const int64_t start = HostClockNanos();
  for (int i = 0; i < batch; ++i) work(i);
  return static_cast<double>(HostClockNanos() - start) / batch;
}

/// Times a batch of `ours` and a batch of `baseline` in each iteration, taking turns to go first,
/// and reports the median of the ratios. `prepare` runs before each pair, untimed.
template <class Ours, class Baseline, class Prepare = void (*)()>
void SideBySide(
    benchmark::State& state, int batch, const Ours& ours, const Baseline& baseline,
    const Prepare& prepare = [] {}) {
  std::vector<double> our_nanos;
  std::vector<double> baseline_nanos;
  while (state.KeepRunning()) {
    prepare();
    const bool ours_first = our_nanos.size() % 2 == 0;
    if (ours_first) our_nanos.push_back(NanosEach(batch, ours));
    baseline_nanos.push_back(NanosEach(batch, baseline));
    if (!ours_first) our_nanos.push_back(NanosEach(batch, ours));
  }
  state.counters["ratio"] = MedianRatio(our_nanos, baseline_nanos);
  state.counters["ours_ns"] = SpreadOf(our_nanos).median;
  state.counters["baseline_ns"] = SpreadOf(baseline_nanos).median;
}

}  // namespace loopscope::bench
