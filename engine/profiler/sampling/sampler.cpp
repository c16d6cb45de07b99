#include <algorithm>
#include <array>

#include "profiler/sampling/sampler.h"
#include "runtime/thread_pool.h"
#include "runtime/timer.h"

namespace loopscope::inline profiler {

std::vector<platform::ThreadId> PoolThreadIds() {
  std::vector<platform::ThreadId> threads(ThreadCount());
  OnEachThread([&](int worker) { threads[worker] = platform::CurrentThreadId(); });
  std::erase(threads, 0);  // OpenMP may give fewer threads than were asked for.
  return threads;
}

std::unique_ptr<platform::Sampler> MakeSampler(std::span<const platform::ThreadId> threads,
                                               platform::SampleSink& sink, RunInfo& info) {
  std::unique_ptr<platform::Sampler> sampler;
  std::string why_not_perf;
  try {
    if (info.settings.sampler != "timer") sampler = platform::MakePerfSampler(threads, sink);
  } catch (const std::runtime_error& denial) {
    why_not_perf = denial.what();
  }
  const char* method = sampler ? "perf" : "timer";
  if (!sampler) sampler = platform::MakeTimerSampler(threads, sink);
  info.sampling = {.method = method, .why_not_perf = why_not_perf};
  if (!why_not_perf.empty())
    info.notes.push_back(
        {.message = fmt::format("perf events are denied ({}), so loops were sampled with a timer",
                                why_not_perf)});
  return sampler;
}

// A thread that does nothing but read the clock sees each sample as a gap.
int64_t MeasureSampleCost(platform::Sampler& sampler) {
  constexpr int64_t kPeriodNanos = 250'000;
  constexpr int64_t kLeastGapNanos = 500;
  // One period may have several gaps, since this thread's processor also serves the others' timers.
  std::array<int64_t, 24> by_period{};
  sampler.SetPeriod(kPeriodNanos);
  sampler.Resume();
  // Half a period early, so that a sample falls in the middle of each.
  const int64_t start = HostClockNanos() - kPeriodNanos / 2;
  for (int64_t last = HostClockNanos(); last < start + kPeriodNanos * std::ssize(by_period);) {
    const int64_t now = HostClockNanos();
    if (now - last > kLeastGapNanos) by_period[(last - start) / kPeriodNanos] += now - last;
    last = now;
  }
  sampler.Pause();
  std::ranges::sort(by_period);
  return std::max(by_period[by_period.size() / 2], kLeastGapNanos);
}

}  // namespace loopscope::inline profiler
