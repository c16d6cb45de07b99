#include "profiler/load_meter.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <sstream>

#include "runtime/thread_pool.h"
#include "runtime/timer.h"
#include "support/error.h"
#include "support/text.h"

namespace loopscope::inline profiler {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;
// The idle and steal times of /proc/stat move in steps of 10 ms, so less than this says little.
constexpr int64_t kShortestWatchNanos = 150'000'000;

int64_t ClockTickNanos() { return kNanosPerSecond / std::max(1L, sysconf(_SC_CLK_TCK)); }

// A thread's schedstat has its time on a processor, its time in a run queue, and its time slices.
// A kernel that does not keep these has no such file, or only zeros in it.
std::map<int64_t, int64_t> RunQueueWaits() {
  std::map<int64_t, int64_t> waits;
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end;
       !error && task != end; task.increment(error)) {
    int64_t ran = 0;
    int64_t waited = 0;
    int64_t slices = 0;
    std::ifstream(task->path() / "schedstat") >> ran >> waited >> slices;
    const std::optional<int64_t> thread = ParseInteger(task->path().filename().string());
    if (thread && slices > 0) waits[*thread] = waited;
  }
  return waits;
}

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

LoadMeter::LoadMeter() { sched_getaffinity(0, sizeof allowed_, &allowed_); }

// Each line is "cpuN user nice system idle iowait irq softirq steal ...", in clock ticks.
std::optional<LoadCounters::Processors> LoadMeter::ReadProcessors() const {
  enum Field : uint8_t { kIdle = 3, kIoWait = 4, kSteal = 7, kFields };
  LoadCounters::Processors sum;
  std::ifstream file("/proc/stat");
  for (std::string line; std::getline(file, line) && line.starts_with("cpu");) {
    std::istringstream fields(line);
    std::string name;
    std::array<int64_t, kFields> ticks{};
    fields >> name;
    for (int64_t& field : ticks) fields >> field;
    const std::optional<int64_t> processor = ParseInteger(name.substr(3));
    if (!processor || !CPU_ISSET(*processor, &allowed_)) continue;
    ++sum.count;
    sum.idle_ns += (ticks[kIdle] + ticks[kIoWait]) * ClockTickNanos();
    sum.stolen_ns += ticks[kSteal] * ClockTickNanos();
  }
  // A container may show other processors than the real ones, and a sandbox only zeros.
  if (sum.count != CPU_COUNT(&allowed_) || sum.idle_ns == 0) return std::nullopt;
  return sum;
}

LoadCounters LoadMeter::Read() const {
  LoadCounters now{.threads = ThreadCount(),
                   .waited_ns = RunQueueWaits(),
                   .processors = ReadProcessors(),
                   .throttled_ns = cgroup_.ThrottledNanos()};
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  now.involuntary_switches = usage.ru_nivcsw;
  now.sleeps = usage.ru_nvcsw;
  timespec cpu{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
  now.cpu_ns = cpu.tv_sec * kNanosPerSecond + cpu.tv_nsec;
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
        static_cast<double>(std::max<int64_t>(0, stolen - ClockTickNanos())) /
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
