#include "profiler/load_meter.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "runtime/thread_pool.h"
#include "runtime/timer.h"
#include "support/error.h"
#include "support/text.h"

namespace loopscope::inline profiler {
namespace {

// The idle and steal times of processors move in steps of 10 ms, so less than this says little.
constexpr int64_t kShortestWatchNanos = 150'000'000;

std::optional<int64_t> LongestWait(const LoadCounters& before, const LoadCounters& after) {
  if (after.waited_ns.empty()) return std::nullopt;
  int64_t longest = 0;
  for (const auto& [thread, waited] : after.waited_ns) {
    const auto earlier = before.waited_ns.find(thread);
    longest = std::max(longest, waited - (earlier != before.waited_ns.end() ? earlier->second : 0));
  }
  return longest;
}

// Without scheduler statistics, each involuntary switch is taken to cost one time slice, as far as
// the threads' CPU time falls short of the wall time.
int64_t EstimatedWait(const MachineLoad& load, int threads) {
  constexpr int64_t kSliceNanos = 3'000'000;
  const int64_t off_processor = std::max<int64_t>(0, threads * load.wall_ns - load.cpu_ns);
  return std::min(load.involuntary_switches * kSliceNanos, off_processor) / threads;
}

}  // namespace

LoadMeter::LoadMeter() : allowed_(platform::AllowedProcessors()) {}

LoadCounters LoadMeter::Read() const {
  LoadCounters now{.threads = ThreadCount(),
                   .waited_ns = platform::ReadRunQueueWaits(),
                   .processors = platform::ReadProcessorTimes(allowed_),
                   .throttled_ns = cgroup_.ThrottledNanos()};
  const platform::ProcessUsage usage = platform::ReadProcessUsage();
  now.involuntary_switches = usage.involuntary_switches;
  now.sleeps = usage.voluntary_switches;
  now.cpu_ns = usage.cpu_ns;
  now.wall_ns = HostClockNanos();
  return now;
}

MachineLoad LoadBetween(const LoadCounters& before, const LoadCounters& after) {
  MachineLoad load{.wall_ns = std::max<int64_t>(after.wall_ns - before.wall_ns, 1),
                   .cpu_ns = after.cpu_ns - before.cpu_ns,
                   .involuntary_switches = after.involuntary_switches - before.involuntary_switches,
                   .waited_ns = LongestWait(before, after)};
  if (before.throttled_ns && after.throttled_ns)
    load.throttled_ns = *after.throttled_ns - *before.throttled_ns;
  load.lost_ns = load.waited_ns.value_or(EstimatedWait(load, after.threads));
  if (before.processors && after.processors) {
    const int64_t busy = after.processors->count * load.wall_ns -
                         (after.processors->idle_ns - before.processors->idle_ns);
    const int64_t stolen = after.processors->stolen_ns - before.processors->stolen_ns;
    const int64_t others = std::max<int64_t>(0, busy - stolen - load.cpu_ns);
    // The first tick of steal time may be a rounding of nearly nothing.
    const double stolen_share =
        static_cast<double>(std::max<int64_t>(0, stolen - platform::ClockTickNanos())) /
        static_cast<double>(std::max({busy, load.cpu_ns + stolen, int64_t{1}}));
    // Only a thread that wants a processor can have time stolen from it.
    const auto running = static_cast<double>(std::min(load.wall_ns, load.cpu_ns + stolen));
    load.others_ns = others;
    load.stolen_share = stolen_share;
    // Waking a processor is neither idle time nor the thread's, and so looks like other work.
    constexpr int64_t kWakeNanos = 20'000;
    const int64_t rivals =
        std::max<int64_t>(0, others - (after.sleeps - before.sleeps) * kWakeNanos);
    load.lost_ns = std::min(load.lost_ns, rivals + load.throttled_ns.value_or(0)) +
                   std::llround(stolen_share * running);
  }
  load.lost_ns = std::min(load.lost_ns, load.wall_ns);
  return load;
}

std::optional<double> BusyLimit() {
  constexpr double kDefaultPercent = 10;
  const char* variable = std::getenv("LOOPSCOPE_BUSY_LIMIT");
  const std::string_view text = variable != nullptr ? variable : "";
  if (text == "off") return std::nullopt;
  const std::optional<double> percent = text.empty() ? kDefaultPercent : ParseNumber(text);
  if (!percent || std::isnan(*percent) || *percent < 0 || *percent > 100)
    throw InputError("LOOPSCOPE_BUSY_LIMIT takes a percentage from 0 to 100, or off, not '{}'",
                     text);
  return *percent / 100;
}

bool IsDisturbed(const MachineLoad& load, std::optional<double> limit) {
  const auto watched = static_cast<double>(std::max(load.wall_ns, kShortestWatchNanos));
  return limit && static_cast<double>(load.lost_ns) >= *limit * watched;
}

void KeepBusyUntilJudged(const LoadCounters& before, bool on_pool) {
  const int64_t end = before.wall_ns + kShortestWatchNanos;
  const auto spin = [end](int /*worker*/) {
    while (HostClockNanos() < end) {
    }
  };
  if (HostClockNanos() >= end) return;
  on_pool ? OnEachThread(spin) : spin(0);
}

}  // namespace loopscope::inline profiler
