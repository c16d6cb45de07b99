#include <algorithm>
#include <functional>
#include <vector>

#include "profiler/sampling/sampler.h"
#include "runtime/timer.h"

namespace loopscope {

// A thread that does nothing but read the clock sees each sample as a gap.
int64_t MeasureSampleCost(Sampler& sampler) {
  constexpr int64_t kPeriodNanos = 250'000;
  constexpr size_t kSamples = 24;
  constexpr int64_t kLeastGapNanos = 500;
  std::vector<int64_t> gaps(kSamples, kLeastGapNanos);
  gaps.reserve(kSamples * (1 + kPeriodNanos / kLeastGapNanos));
  sampler.SetPeriod(kPeriodNanos);
  sampler.Resume();
  for (int64_t last = HostClockNanos(), end = last + kPeriodNanos * int64_t{kSamples};
       last < end;) {
    const int64_t now = HostClockNanos();
    if (now - last > kLeastGapNanos) gaps.push_back(now - last);
    last = now;
  }
  sampler.Pause();
  std::ranges::nth_element(gaps, gaps.begin() + kSamples / 2, std::greater());
  return gaps[kSamples / 2];
}

}  // namespace loopscope
